import type { Russian } from '../catalogue.ts';
import type { storageFailures as english } from '../en/storage-failures.ts';

export const storageFailures: Russian<typeof english> = {};
