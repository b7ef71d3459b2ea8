import { expect, test } from 'vitest';
import { templatesOf, unexpanded } from './templates';

const typedAs = (text: string, template: string) => unexpanded(text, templatesOf('risks', template, /\$ARGS/));

test.each([
  ['Review $ARGS and list every risk.', 'Review a.js  and list\nevery risk.', '/risks a.js'],
  ['Review $ARGS and list every risk.', 'Review and list every risk.', '/risks'],
  ['Open $ARGS, then list the risks in $ARGS', 'Open a.js, then list the risks in a.js', '/risks a.js'],
  ['List every risk (worst first).', 'List every risk (worst first).\n\na.js', '/risks a.js'],
])('the template %j turns %j back into %j', (template, text, command) => {
  expect(typedAs(text, template)).toBe(command);
});

test.each([
  ['Review $ARGS and list every risk.', 'Review a.js and list every risk. Then fix them.'],
  ['Review $ARGS and list every risk.', 'Please review a.js and list every risk.'],
  ['Review $ARGS', 'Review the checkout page'],
  ['$ARGS', 'anything at all'],
])('the template %j leaves %j alone', (template, text) => {
  expect(typedAs(text, template)).toBe(text);
});
