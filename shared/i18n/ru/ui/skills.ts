import type { Russian } from '../../catalogue.ts';
import type { skills as english } from '../../en/ui/skills.ts';

export const skills: Russian<typeof english> = {};
