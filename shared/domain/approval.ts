import { z } from 'zod';

export const MODES = ['manual', 'auto', 'full', 'unrestricted', 'plan'] as const;
export type Mode = (typeof MODES)[number];

/** What "Auto-approve" saves. A command rule is a prefix of whole words. */
export const ruleSchema = z.discriminatedUnion('kind', [
  z.object({ kind: z.literal('tool'), name: z.string().min(1) }),
  z.object({ kind: z.literal('command'), prefix: z.string().min(1) }),
]);
export type Rule = z.infer<typeof ruleSchema>;

/** Why the gate asks. */
export type AskReason = 'mode' | 'notAllowed' | 'outsideProject' | 'protectedFile' | 'destructive' | 'unparsable';

export const ANSWERS = ['approve', 'reject', 'always'] as const;
export type Answer = (typeof ANSWERS)[number];
