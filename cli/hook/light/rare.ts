// The libraries that few runs of a hook need. They are bundled apart, as `hook-rare.cjs`.
export { findNodeAtLocation, parse, parseTree, printParseErrorCode } from 'jsonc-parser';
export { sync as writeFileAtomic } from 'write-file-atomic';
