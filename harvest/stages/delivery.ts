import type { Stage } from './stage';

export const compareDelivery: Stage = () => [];
