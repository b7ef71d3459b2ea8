import type { Detector } from '@/harvest/detector';

export const detect: Detector = () => [];
