import type { Stage } from './stage';

export const logWritesPastGate: Stage = () => [];
