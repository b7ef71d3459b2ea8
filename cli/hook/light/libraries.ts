// Stands in for `jsonc-parser` and `write-file-atomic` in the hook bundle, and loads the real ones only when it must.
import type * as Rare from './rare';

const rare = (): typeof Rare => require('./hook-rare.cjs');

export const parse: typeof Rare.parse = (text, ...rest) => {
  try {
    return JSON.parse(text);
  } catch {
    return rare().parse(text, ...rest); // It has comments or trailing commas, or an error to be placed.
  }
};

export const parseTree: typeof Rare.parseTree = (...args) => rare().parseTree(...args);
export const findNodeAtLocation: typeof Rare.findNodeAtLocation = (...args) => rare().findNodeAtLocation(...args);
export const printParseErrorCode: typeof Rare.printParseErrorCode = (code) => rare().printParseErrorCode(code);

const sync: typeof Rare.writeFileAtomic = (...args) => rare().writeFileAtomic(...args);

export default { sync };
