// One line for each kind.
export { content } from './content';
export { craft } from './craft';
export { loop } from './loop';
export { routine } from './routine';
export { voice } from './voice';
