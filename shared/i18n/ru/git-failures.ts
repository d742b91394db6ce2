import type { Russian } from '../catalogue.ts';
import type { gitFailures as english } from '../en/git-failures.ts';

export const gitFailures: Russian<typeof english> = {};
