import { useSyncExternalStore } from 'react';

function onResize(listener: () => void): () => void {
  window.addEventListener('resize', listener);
  return () => window.removeEventListener('resize', listener);
}

export function useMinWidth(pixels: number): boolean {
  return useSyncExternalStore(onResize, () => window.innerWidth >= pixels);
}
