import type { Stage } from './stage';

export const judgeLessons: Stage = () => [];
