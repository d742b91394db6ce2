import type { Russian } from '../catalogue.ts';
import type { desktop as english } from '../en/desktop.ts';

export const desktop: Russian<typeof english> = {
  quit: 'Выйти из Greenloop',
};
