import type { Handlers } from './handlers.ts';

export const rigorHandlers: Handlers<'rigor'> = {};
