import { PerformanceObserver } from 'node:perf_hooks';
import v8 from 'node:v8';

const ENOUGH_BYTES = 16 * 1024 * 1024;

let observer: PerformanceObserver | undefined;

/**
 * For a process that runs for days. V8 doubles its young generation whenever enough has passed through it, up to 128 MB,
 * though almost none of that is alive. Its limit cannot be set once Node has started, but its rate of growth can.
 * Electron builds V8 with other limits, and is left alone.
 */
export function limitYoungGeneration(): void {
  if (observer || process.versions.electron) return;
  let isFull = false;
  observer = new PerformanceObserver(() => {
    const young = v8.getHeapSpaceStatistics().find(({ space_name }) => space_name === 'new_space');
    // V8 shrinks it when the process is idle, and then it may grow again.
    const wasFull = isFull;
    isFull = (young?.space_size ?? 0) >= ENOUGH_BYTES;
    if (isFull === wasFull) return;
    v8.setFlagsFromString(`--semi-space-growth-factor=${isFull ? 1 : 2}`);
  });
  observer.observe({ type: 'gc' });
}
