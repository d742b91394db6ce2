import { lazy } from 'react';

export const LazyTerminal = lazy(async () => ({ default: (await import('./terminal.tsx')).Terminal }));
