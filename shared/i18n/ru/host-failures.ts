import type { Russian } from '../catalogue.ts';
import type { hostFailures as english } from '../en/host-failures.ts';

export const hostFailures: Russian<typeof english> = {
  disconnected: 'Связь с Greenloop потеряна.',
};
