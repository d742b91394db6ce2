import type { Russian } from '../../catalogue.ts';
import type { models as english } from '../../en/ui/models.ts';

export const models: Russian<typeof english> = {};
