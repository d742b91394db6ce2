import type { Russian } from '../catalogue.ts';
import type { scan as english } from '../en/scan.ts';

export const scan: Russian<typeof english> = {};
