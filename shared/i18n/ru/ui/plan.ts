import type { Russian } from '../../catalogue.ts';
import type { plan as english } from '../../en/ui/plan.ts';

export const plan: Russian<typeof english> = { document: { spec: 'Спецификация', plan: 'Документ плана' } };
