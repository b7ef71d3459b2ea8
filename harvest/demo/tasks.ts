import type { DemoScene } from './stage';

export const stageTasks: DemoScene = () => {};
