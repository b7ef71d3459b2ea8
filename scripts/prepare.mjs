// npm runs this after an install in a checkout, before it packs, and when it installs from a git URL.
import { buildIfNeeded, hasToolchain, install, installed } from './steps.mjs';

if (!process.env.PANTRY_SIGNALS_SKIP_PREPARE) {
  // A global install from git gets no devDependencies. Building needs no compiled driver.
  if (!hasToolchain()) install('--ignore-scripts');
  else if (['ci', 'install'].includes(process.env.npm_command ?? '')) installed.write();
  buildIfNeeded();
}
