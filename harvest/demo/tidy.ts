import type { DemoScene } from './stage';

export const stageTidy: DemoScene = () => {};
