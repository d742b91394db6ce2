import {
  AppWindow,
  ArrowLeftRight,
  BookOpen,
  Braces,
  ClipboardList,
  ClipboardPen,
  FilePen,
  FilePlus,
  FileText,
  Flag,
  Globe,
  Hammer,
  ListChecks,
  ListTree,
  type LucideIcon,
  MessageCircleQuestionMark,
  Microscope,
  Plug,
  Puzzle,
  Search,
  Split,
  SquareTerminal,
} from 'lucide-react';
import { MODES } from '#shared/domain/approval.ts';
import type { ToolCall } from '#shared/domain/chat.ts';
import type { TextKey, Words } from '../../../i18n/words.ts';

type Input = Record<string, unknown>;

interface KnownTool {
  icon: LucideIcon;
  label: TextKey;
  /** What a call is about: the parameters that say so, or how to word it. */
  about?: string[] | ((input: Input, words: Words) => string);
  /** What only looks around is a quiet line; what changes or runs something is a card. */
  boxed?: boolean;
}

/** Some models send a list as JSON text, which the engine reads all the same. */
function listOf(value: unknown): unknown[] {
  try {
    const list: unknown = typeof value === 'string' ? JSON.parse(value) : value;
    return Array.isArray(list) ? list : [];
  } catch {
    return [];
  }
}

function wordOf(value: unknown): string {
  return typeof value === 'string' || typeof value === 'number' ? String(value) : '';
}

function linesRead({ path, start_line, end_line }: Input): string {
  const range = start_line || end_line ? `:${wordOf(start_line) || 1}–${wordOf(end_line)}` : '';
  return wordOf(path) + range;
}

function modeNamed({ mode }: Input, { t }: Words): string {
  const known = MODES.find((name) => name === mode);
  return known ? t(`chat.mode.${known}`) : wordOf(mode);
}

const rigor = (label: TextKey, ...about: string[]): KnownTool => ({ icon: Microscope, label, about });

const TOOLS = new Map<string, KnownTool>(
  Object.entries<KnownTool>({
    read_file: { icon: FileText, label: 'feed.tool.read', about: linesRead },
    search_files: { icon: Search, label: 'feed.tool.search', about: ['pattern', 'path', 'glob'] },
    list_files: { icon: ListTree, label: 'feed.tool.list', about: ['path'] },
    list_code_definition_names: { icon: Braces, label: 'feed.tool.definitions', about: ['path'] },
    apply_diff: { icon: FilePen, label: 'feed.tool.edit', about: ['path'], boxed: true },
    write_to_file: { icon: FilePlus, label: 'feed.tool.write', about: ['path'], boxed: true },
    execute_command: { icon: SquareTerminal, label: 'feed.tool.run', about: ['command'], boxed: true },
    web_fetch: { icon: Globe, label: 'feed.tool.fetch', about: ['url'], boxed: true },
    browser_action: {
      icon: AppWindow,
      label: 'feed.tool.browser',
      about: ['action', 'url', 'selector', 'text', 'direction'],
      boxed: true,
    },
    ask_followup_question: { icon: MessageCircleQuestionMark, label: 'feed.tool.ask' },
    attempt_completion: { icon: Flag, label: 'feed.tool.complete' },
    switch_mode: { icon: ArrowLeftRight, label: 'feed.tool.mode', about: modeNamed },
    new_task: { icon: Split, label: 'feed.tool.subtask' },
    update_steps: { icon: ListChecks, label: 'feed.tool.steps' },
    run_builds: {
      icon: Hammer,
      label: 'feed.tool.builds',
      about: ({ builds }) => listOf(builds).map(wordOf).join(', '),
      boxed: true,
    },
    use_skill: { icon: BookOpen, label: 'feed.tool.skill', about: ['name', 'file'] },
    write_plan: { icon: ClipboardPen, label: 'feed.tool.plan' },
    report_findings: { icon: ClipboardList, label: 'feed.tool.findings' },
    rigor_domains: rigor('feed.rigor.domains'),
    rigor_find_skills: rigor('feed.rigor.findSkills', 'query'),
    rigor_install_skill: rigor('feed.rigor.installSkill', 'id'),
    rigor_read_skill: rigor('feed.rigor.readSkill', 'id', 'file'),
    rigor_skip_skills: rigor('feed.rigor.skipSkills', 'domain'),
    rigor_reference: rigor('feed.rigor.reference', 'file', 'url', 'command'),
    rigor_criteria: rigor('feed.rigor.criteria'),
    rigor_brief: rigor('feed.rigor.brief'),
    rigor_review: rigor('feed.rigor.review'),
    rigor_rule: rigor('feed.rigor.rule'),
    rigor_approach: rigor('feed.rigor.approach'),
  }),
);

/** A name that no provider would take has a hash after `mcp_`. */
const MCP_NAME = /^mcp_(?:[\da-f]{10})?_(.+?)__(.+)$/;
const LONGEST_SUBJECT = 300;

/** A call's input is as the model sent it, so it may be anything. */
export function inputOf({ input = {} }: ToolCall): Input {
  return typeof input === 'object' && input !== null ? (input as Input) : { input };
}

export function parametersOf(call: ToolCall): [name: string, value: string][] {
  return Object.entries(inputOf(call)).map(([name, value]) => [
    name,
    typeof value === 'string' ? value : (JSON.stringify(value, null, 2) ?? ''),
  ]);
}

export function isMcpTool({ name }: ToolCall): boolean {
  return MCP_NAME.test(name);
}

export interface CallDescription {
  icon: LucideIcon;
  label: string;
  subject: string;
  boxed: boolean;
  /** Of an MCP server or an external agent, so only its parameters say what it did. */
  foreign: boolean;
}

export function describeCall(call: ToolCall, words: Words): CallDescription {
  const input = inputOf(call);
  const tool = TOOLS.get(call.name);
  if (tool) {
    const { icon, label, about = [], boxed = false } = tool;
    const subject = Array.isArray(about)
      ? about
          .map((name) => wordOf(input[name]))
          .filter(Boolean)
          .join(' · ')
      : about(input, words);
    return { icon, label: words.t(label), subject: subject.slice(0, LONGEST_SUBJECT), boxed, foreign: false };
  }
  const [, server, name = ''] = MCP_NAME.exec(call.name) ?? [];
  if (server) return { icon: Plug, label: server, subject: name, boxed: true, foreign: true };
  const subject = Object.values(input).map(wordOf).find(Boolean) ?? '';
  return { icon: Puzzle, label: call.name, subject: subject.slice(0, LONGEST_SUBJECT), boxed: true, foreign: true };
}
