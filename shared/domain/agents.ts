import { z } from 'zod';

/** An installed command-line agent: a preset, a command that speaks the Agent Client Protocol, or a one-shot command. */
export const agentChoiceSchema = z.discriminatedUnion('agent', [
  z.object({ agent: z.literal('preset'), name: z.string().min(1) }),
  z.object({ agent: z.enum(['command', 'oneshot']), command: z.string().trim().min(1) }),
]);
export type AgentChoice = z.infer<typeof agentChoiceSchema>;

export interface AgentPreset {
  /** As `--agent` takes it. */
  name: string;
  title: string;
  /** The program that is looked for on the user's `PATH`. */
  program: string;
  installed: boolean;
}
