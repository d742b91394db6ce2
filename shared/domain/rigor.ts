import { z } from 'zod';
import type { Usage } from './chat.ts';
import type { Failure } from './failure.ts';
import type { ImageRef } from './images.ts';
import type { BuildState } from './jobs.ts';
import { engineChoiceSchema } from './models.ts';
import type { ScanFinding } from './skill-scan.ts';

export const RIGOR_LEVELS = ['off', 'light', 'full'] as const;
export type RigorLevel = (typeof RIGOR_LEVELS)[number];

const STAGES = ['domains', 'skills', 'reference', 'brief', 'review', 'fix', 'cleanup'] as const;
export type Stage = (typeof STAGES)[number];

export function stagesOf(level: RigorLevel): readonly Stage[] {
  return level === 'full' ? STAGES : STAGES.slice(STAGES.indexOf('review'));
}

export const SOURCE_KINDS = ['folder', 'git', 'registry'] as const;
const location = z.string().trim().min(1).max(2000);

export const trustedSourceSchema = z.discriminatedUnion('kind', [
  z.object({ kind: z.literal('folder'), location: location.regex(/^([\\/]|~([\\/]|$)|[a-z]:[\\/])/i) }),
  z.object({
    kind: z.literal('git'),
    location: location.regex(/^((https?|ssh|git|file):\/\/.|\w[\w.-]*@[\w.-]+:.|[\\/]|~[\\/]|[a-z]:[\\/])/i),
  }),
  z.object({ kind: z.literal('registry'), location: location.pipe(z.url({ protocol: /^https?$/ })) }),
]);
export type TrustedSource = z.infer<typeof trustedSourceSchema>;

/** Without the names, passwords and queries that the addresses in it may hold. */
export function withoutCredentials(text: string): string {
  return text
    .replace(/\b(https?:\/\/)(?:[^/\s]*@)?([^\s?'"]*)(?:\?[^\s'"]*)?/gi, '$1$2')
    .replace(/\b((?:ssh|git):\/\/[^/\s:]*):[^/\s]*@/gi, '$1@');
}

export function shownLocation({ location }: TrustedSource): string {
  return withoutCredentials(location);
}

export const MAX_SOURCES = 50;

export const rigorSettings = {
  /** Null: the chat's own model. */
  criticModel: engineChoiceSchema.nullable(),
  rigorSources: z.array(trustedSourceSchema).max(MAX_SOURCES),
  rigorReviews: z.int().min(1).max(20),
  /** For each time that the critic is asked. */
  reviewSeconds: z.int().min(1).max(7200),
};

export const DEFAULT_RIGOR_SETTINGS = { criticModel: null, rigorSources: [], rigorReviews: 5, reviewSeconds: 600 };

/** A skill or an MCP server that a search turned up. */
export interface Find {
  /** Unique within the task. */
  id: string;
  kind: 'skill' | 'server';
  description: string;
  source: TrustedSource;
  /** A skill's folder within its source, or a server's name in its registry. */
  path: string;
}

/** `share` is in per cent of the picture, and the colour is `#rrggbb` or `transparent`. */
export interface Swatch {
  colour: string;
  share: number;
}

/** A connected area of one colour. Its edges are in per cent, from the left and from the top. */
export interface Region extends Swatch {
  left: number;
  top: number;
  right: number;
  bottom: number;
}

export interface Picture {
  image: ImageRef;
  /** Of the original. The stored image may be smaller. */
  width: number;
  height: number;
  palette: Swatch[];
  regions: Region[];
}

export interface Reference {
  from: 'file' | 'url' | 'command' | 'attachment';
  source: string;
  text?: string;
  picture?: Picture;
}

export interface Brief {
  result: string;
  conditions: string[];
  checks: string[];
}

export interface VersionFile {
  path: string;
  /** Null: it does not exist in this version. */
  hash: string | null;
  /** Its hash before the task. */
  start: string | null;
  /** How many of the task's writes to it lie behind this version. */
  writes: number;
}

export interface BuildResult {
  name: string;
  state: BuildState;
  problems: string[];
}

/** The files that the task has touched, as they stood at a review. */
export interface Version {
  /** That of the review which it was made for. */
  number: number;
  files: VersionFile[];
  /** The result of a task that changes no file. */
  answer?: string;
  builds: BuildResult[];
  /** With no picture, it could not be rendered. */
  pictures: { path: string; picture?: Picture }[];
}

export const SEVERITIES = ['blocker', 'major', 'minor'] as const;
export type Severity = (typeof SEVERITIES)[number];
export type Label = 'A' | 'B';

export interface Remark {
  severity: Severity;
  title: string;
  detail: string;
  /** The number of the brief's requirement that it is about. */
  requirement?: number;
}

/** What one critic said, whole. */
export interface Opinion {
  id: string;
  chatId: string;
  model: string;
  /** The numbers of the versions that it saw as A and B. */
  order: number[];
  winner: Label | 'tie';
  summary: string;
  remarks: (Remark & { version: Label | 'both' })[];
}

/** A remark on the version that stands. */
export interface Finding extends Remark {
  id: string;
  /** In how many reviews in a row it has come up. */
  rounds: number;
}

export interface Review {
  id: string;
  number: number;
  version: Version;
  /** The version that stood before. The first review has none. */
  rival?: Version;
  opinions: Opinion[];
  /** The rival won twice, and stands. */
  restored: boolean;
  findings: Finding[];
}

export function isSerious({ severity }: Remark): boolean {
  return severity !== 'minor';
}

export interface LearnedRule {
  rule: string;
  /** Where the agent found it out. */
  source: string;
}

/** After `completed` and `dropped` the next message starts a new task. After the others it carries this one on. */
export type TaskOutcome = 'completed' | 'dropped' | 'unfinished' | 'exhausted';

/** A line of the journal. */
export type JournalEntry =
  | { kind: 'domains'; domains: string[] }
  | { kind: 'search'; domain: string; query: string; looked: { location: string; failure?: Failure }[]; finds: Find[] }
  | { kind: 'installed'; find: Find; flagged: number }
  /** With no `failure`, the user's yes was needed and did not come. */
  | { kind: 'declined'; find: Find; findings: ScanFinding[]; failure?: Failure }
  | { kind: 'skipped'; domain: string; reason: string }
  | { kind: 'reference'; reference: Reference }
  | { kind: 'noReference'; looked: string }
  | { kind: 'criteria'; criteria: string[] }
  | { kind: 'brief'; brief: Brief }
  | { kind: 'review'; review: Review }
  | { kind: 'reviewFailed'; failure: Failure }
  | ({ kind: 'rule'; reviewId: string; finding: string } & LearnedRule)
  | { kind: 'approach'; reviewId: string; approach: string }
  | { kind: 'removed'; names: string[] }
  | { kind: 'ended'; outcome: TaskOutcome; rules: number }
  /** `task` is the index of the task's first entry in the chat. */
  | { kind: 'kept'; task: number; path: string };

export type EntryOf<Kind extends JournalEntry['kind']> = Extract<JournalEntry, { kind: Kind }>;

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
  source: string;
  description: string;
  /** For an MCP server: the package that would run here, or the address that would be called. */
  server?: { kind: 'package' | 'remote'; target: string };
  /** Names the bytes that were scanned. A yes holds for these alone. */
  digest: string;
}

/** Where a chat's latest task stands. */
export interface RigorStatus {
  stage: Stage;
  /** Set between turns. */
  outcome?: TaskOutcome;
  reviews: number;
}

/** An entry, with the tokens and the time that went into it. */
export interface TimelineEntry {
  index: number;
  entry: JournalEntry;
  tokens: number;
  durationMs: number;
}

export interface TaskView {
  /** The index of its first entry in the chat. */
  id: number;
  title: string;
  timeline: TimelineEntry[];
  rules: LearnedRule[];
  /** Where the rules were saved, if they were, and none has been added since. */
  keptAt?: string;
}
