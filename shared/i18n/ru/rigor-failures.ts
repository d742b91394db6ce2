import type { Russian } from '../catalogue.ts';
import type { rigorFailures as english } from '../en/rigor-failures.ts';

export const rigorFailures: Russian<typeof english> = {};
