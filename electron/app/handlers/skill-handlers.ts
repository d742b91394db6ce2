import type { Handlers } from './handlers.ts';

export const skillHandlers: Handlers<'skill'> = {};
