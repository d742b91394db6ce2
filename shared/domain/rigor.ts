import type { Usage } from './chat.ts';
import { engineChoiceSchema } from './models.ts';
import type { ScanFinding } from './skill-scan.ts';

export const RIGOR_LEVELS = ['off', 'light', 'full'] as const;
export type RigorLevel = (typeof RIGOR_LEVELS)[number];

export const rigorSettings = {
  /** Null: the chat's own model. */
  criticModel: engineChoiceSchema.nullable(),
};

export const DEFAULT_RIGOR_SETTINGS = { criticModel: null };

/** A line of the journal. */
export type JournalEntry = { stage: 'domains'; domains: string[] };

/** `usage` is what was spent outside the chat's own replies, and is added to the chat's. */
export interface RigorEvent {
  type: 'rigor.recorded';
  entry: JournalEntry;
  usage?: Usage;
}

/** Asks for the user's yes to a flagged skill or an MCP server. */
export interface InstallCard {
  kind: 'install';
  name: string;
  findings: ScanFinding[];
}
