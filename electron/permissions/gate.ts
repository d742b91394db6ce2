import { isDeepStrictEqual } from 'node:util';
import { type AskReason, isFreer, type Mode, type Rule } from '#shared/domain/approval.ts';
import { splitWords } from '../platform/words.ts';
import type { Action, CommandAction, CommandPart, JudgedPath } from './action.ts';
import { matchesPrefix, suggestPrefix } from './command-rules.ts';

export type Decision =
  | { kind: 'allow' }
  /** `rules` is what "Auto-approve" would save. It is empty when no rule could, or should, stop this question. */
  | { kind: 'ask'; reason: AskReason; rules: Rule[] }
  /** `message` is for the model. */
  | { kind: 'refuse'; message: string };

/** A chat's own veto, with its message for the model. It comes before the mode. */
export type Gate = (action: Action) => string | undefined;

export interface GateRequest {
  tool: string;
  action: Action;
  mode: Mode;
  rules: readonly Rule[];
  gates: readonly Gate[];
  /** `cwd` is from the project root, `.` for the root itself. */
  buildCommands: readonly { command: string; cwd: string }[];
}

const ALLOW: Decision = { kind: 'allow' };
const ask = (reason: AskReason, rules: Rule[] = []): Decision => ({ kind: 'ask', reason, rules });
const refuseInPlan = (what: string): Decision => ({
  kind: 'refuse',
  message: `Plan mode does not allow ${what}. Describe the change in the plan: it can be made once the user leaves Plan mode.`,
});

/** The one gate that every tool call passes. */
export function decide(request: GateRequest): Decision {
  const { tool, action, mode, rules, gates } = request;
  for (const gate of gates) {
    const message = gate(action);
    if (message !== undefined) return { kind: 'refuse', message };
  }
  if (action.kind === 'none') return ALLOW;
  if (action.kind === 'command') return decideCommand(action, request);
  if (action.kind === 'builds') return mode === 'manual' || mode === 'plan' ? ask('mode') : ALLOW;
  if (action.kind === 'mode') return decideSwitch(action.mode, mode);
  if (action.kind === 'host') return decideReach({ kind: 'host', host: action.host }, request);
  if (action.kind === 'foreign') return decideReach({ kind: 'tool', name: tool }, request);

  if (action.kind === 'write' && mode === 'plan') return refuseInPlan('changing files');
  if (action.kind === 'write' && action.addsIgnoreRule) return ask('protectedFile');
  if (mode === 'unrestricted') return ALLOW;
  const concern = concernOf([action.path]);
  if (concern) return ask(concern);
  if (mode !== 'manual' || rules.some((rule) => rule.kind === 'tool' && rule.name === tool)) return ALLOW;
  return ask('mode', [{ kind: 'tool', name: tool }]);
}

function decideSwitch(to: Mode, from: Mode): Decision {
  if (from === 'plan' && to !== 'plan') {
    return { kind: 'refuse', message: 'Only the user can end Plan mode. Call write_plan, and they will decide.' };
  }
  return isFreer(to, from) ? ask('freerMode') : ALLOW;
}

/** The web, the browser and MCP. `needed` is the rule that covers the call. */
function decideReach(needed: Rule, { mode, rules }: GateRequest): Decision {
  if (mode === 'full' || mode === 'unrestricted') return ALLOW;
  if (mode === 'manual') return ask('mode');
  return rules.some((rule) => isDeepStrictEqual(rule, needed)) ? ALLOW : ask('notAllowed', [needed]);
}

function decideCommand(action: CommandAction, request: GateRequest): Decision {
  const { mode } = request;
  const isBuild = isWholeBuild(action, request);
  // An approved command's writes can be undone only inside the project.
  if (mode === 'plan' && action.destructive && !isBuild) return refuseInPlan('destructive commands');
  if (mode === 'plan' && concernOf(action.writes ?? [])) {
    return refuseInPlan('writing to protected files or outside the project');
  }
  if (mode === 'plan' && action.unwatched && !isBuild) {
    return refuseInPlan("changing ignored folders, installed packages or git's data");
  }
  const alwaysAsks = mode === 'manual' || mode === 'plan';
  if (!alwaysAsks && isBuild) return ALLOW;
  if (action.addsIgnoreRule) return ask('protectedFile');
  if (mode === 'unrestricted') return ALLOW;

  if (action.destructive) return ask('destructive');
  const concern = concernOf([action.cwd, ...action.paths]);
  if (concern) return ask(concern);
  if (alwaysAsks) return ask('mode');
  if (!action.parts) return ask('unparsable');
  if (mode === 'full') return ALLOW;

  const open = action.parts.filter((part) => !isAllowed(part, request));
  return open.length === 0 ? ALLOW : ask('notAllowed', rulesCovering(open));
}

function concernOf(paths: readonly JudgedPath[]): AskReason | undefined {
  if (paths.some((file) => file.protected)) return 'protectedFile';
  return paths.some((file) => file.relative === undefined) ? 'outsideProject' : undefined;
}

/** The user has trusted this very text, whatever it holds. */
function isWholeBuild({ command, cwd }: CommandAction, { buildCommands }: GateRequest): boolean {
  const texts = [command.trim(), command.trim().replace(/ 2>&1$/, '')];
  const folder = cwd.relative === '' ? '.' : cwd.relative;
  return buildCommands.some((build) => build.cwd === folder && texts.includes(build.command.trim()));
}

function isAllowed({ words, plain, cwd }: CommandPart, { rules, buildCommands }: GateRequest): boolean {
  if (!plain) return false;
  // Where `cd` leads has been judged with the other paths.
  if (words.length === 0 || words[0] === 'cd') return true;
  const isBuild = (command: string): boolean =>
    !/[;&|<>()$`\\#\n]/.test(command) && splitWords(command).length === words.length && matchesPrefix(words, command);
  return (
    rules.some((rule) => rule.kind === 'command' && matchesPrefix(words, rule.prefix)) ||
    buildCommands.some((build) => build.cwd === cwd && isBuild(build.command))
  );
}

/** All or nothing: with one part left over, the same command would ask again. */
function rulesCovering(parts: readonly CommandPart[]): Rule[] {
  const prefixes = parts.map((part) => (part.plain ? suggestPrefix(part.words) : undefined));
  if (!prefixes.every((prefix) => prefix !== undefined)) return [];
  return [...new Set(prefixes)].map((prefix) => ({ kind: 'command', prefix }));
}
