import type { DemoScene } from './stage';

export const stageLessons: DemoScene = () => {};
