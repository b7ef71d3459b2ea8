import type { Detector } from '@/harvest/detector';

export const detectRepeatedErrors: Detector = () => [];
