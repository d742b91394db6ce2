import type { Russian } from '../catalogue.ts';
import type { skillFailures as english } from '../en/skill-failures.ts';

export const skillFailures: Russian<typeof english> = {};
