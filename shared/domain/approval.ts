import { z } from 'zod';

export const MODES = ['manual', 'auto', 'full', 'unrestricted', 'plan'] as const;
export type Mode = (typeof MODES)[number];

const BY_FREEDOM: readonly Mode[] = ['plan', 'manual', 'auto', 'full', 'unrestricted'];

/** Whether `mode` lets anything through that `than` does not. Plan reads without asking, and Manual can edit. */
export function isFreer(mode: Mode, than: Mode): boolean {
  return BY_FREEDOM.indexOf(mode) > BY_FREEDOM.indexOf(than) || (mode === 'plan' && than === 'manual');
}

/** What "Auto-approve" saves. A command rule is a prefix of whole words, and a host rule includes its port. */
export const ruleSchema = z.discriminatedUnion('kind', [
  z.object({ kind: z.literal('tool'), name: z.string().min(1) }),
  z.object({ kind: z.literal('command'), prefix: z.string().min(1) }),
  z.object({ kind: z.literal('host'), host: z.string().min(1) }),
]);
export type Rule = z.infer<typeof ruleSchema>;

/** Why the gate asks. */
export type AskReason =
  'mode' | 'notAllowed' | 'outsideProject' | 'protectedFile' | 'destructive' | 'unparsable' | 'freerMode';

export const ANSWERS = ['approve', 'reject', 'always'] as const;
export type Answer = (typeof ANSWERS)[number];
