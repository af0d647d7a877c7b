/** The presets of Chrome's DevTools, in milliseconds and bytes a second. */
export const NETWORK_SPEEDS = {
  'slow-3g': { latency: 2000, downloadThroughput: 50_000, uploadThroughput: 50_000 },
  'fast-3g': { latency: 562.5, downloadThroughput: 180_000, uploadThroughput: 84_375 },
  '4g': { latency: 165, downloadThroughput: 1_012_500, uploadThroughput: 168_750 },
};

export const FULL_SPEED = { latency: 0, downloadThroughput: -1, uploadThroughput: -1 };

export type NetworkSpeed = keyof typeof NETWORK_SPEEDS;
