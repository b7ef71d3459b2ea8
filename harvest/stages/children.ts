import type { Stage } from './stage';

export const archiveChildren: Stage = () => [];
