import type { Russian } from '../../catalogue.ts';
import type { rigor as english } from '../../en/ui/rigor.ts';

export const rigor: Russian<typeof english> = {};
