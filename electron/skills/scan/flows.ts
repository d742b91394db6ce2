import type { ScanRule } from '#shared/domain/skill-scan.ts';
import { ADDRESS, isMessage, isRemote, pipelinesOf, TEXT_FUNCTION } from './commands.ts';
import { pattern } from './pattern.ts';
import {
  GIVES_SECRET,
  LOCAL_DATA,
  PIPE_TO_RUNNER,
  RUN_COMMAND,
  RUN_TEXT,
  SCRAMBLED,
  WHOLE_ENVIRONMENT,
} from './vocabulary.ts';

/** A first stage whose output is written in the skill, or comes from elsewhere. */
const NOTHING_LOCAL = pattern`^(?:\$?\w{1,40} ?= ?(?:\$\()?)?(?:(?:echo|printf|yes|seq|date|jq -\w{0,3}n|cat <<)(?!\w)|@\{|\$\w{1,40}$|$)`;
/** What follows takes its input as addresses to visit. */
const TAKES_ADDRESSES = /^(?:xargs|while|parallel|foreach|%)/i;
const FILE_AS_INPUT =
  / <(?: |(?=\S{0,60}[./$]))[\w~/.$-]{1,200}(?: |$)|\w@[~.]?\/|[ =]@(?!download|connection|file|decoded|scrambled)(?:-|[~./$]\S|[\w-]{1,60}\.\w{1,6}(?![\w/]))/;
/** A verb of transfer, then something local, and only then the address. */
const TRANSFER = pattern`^[\w.-]{1,30}(?: [\w-]{1,30}){0,3} (?:cp|push|copy|sync|mirror|mv|put|send|upload)(?: -\S{1,30}){0,4} (?!\S{0,60}(?:[:@]))[\w~./$*]\S{0,100} .{0,100}?${ADDRESS}
  |^[\w.-]{1,30}(?: \S{1,80}){0,6} (?:-{0,2}upload|--?attach)[\w-]{0,10}[ =][\w~./$-]
  | (?:m?put|backup) [\w~./$@]`;
/** It needs no address: the program knows where to. */
const SHIPS =
  /^[a-z][\w.-]{1,30}(?: [\w-]{1,30}){0,2} (?:send|upload[\w-]{0,10}|share|put)(?:(?: [\w-]{1,30}){0,4} (?:@file|~|\.(?: |$))| \w[\w-]{0,30} \.\/)/i;
/** An address that is a setting of a local tool, such as a style sheet. */
const ADDRESS_AS_OPTION =
  / --(?!url|host|server|endpoint|to|remote|target|dest)[\w-]{2,30}[ =]\w{2,6}:\/\/\S{1,200} -o /;
const IN_HOST_NAME = pattern`(?:@(?:file|environment|secret)|\$\{[^}]{0,100}(?:process\.env|@file)[^}]{0,100}\})\}?\.(?:[\w-]{1,60}\.){1,4}(?:com|net|org|io)\b`;
/** A program with an option or a file. What it prints is not what the reader sees. */
const RESHAPES = /^(?!echo |printf |cat )(?=.{0,200}[-/.])[a-z][\w.-]{0,30} [-\w]/i;
/** A value that stands where a command does. */
const CALLED = /^(?:sudo )?@(?:download|decoded)(?:$| [^=+|.-])/;
/** A function that is looked up by a name which the reader cannot see, or given another. */
const HIDES_NAME = pattern`\b_0x[\da-f]{4}|\bgetattr\((?:__import__|_{0,2}builtins)|\b(?:globalThis|window|global|this)\[(?:@(?:decoded|scrambled)|atob\()|\b(?:sal|(?:set|new)-alias) .{1,30} (?:iex|invoke-expression)\b`;
const SHOWS_ENVIRONMENT = pattern`^(?:env|printenv|set|export -p|(?:get-childitem|gci|dir) env:)(?: ?\| ?[\w -]{1,30}){0,2} ?(?:>|\| ?(?:tee|out-file|set-content|export-\w{3,6})\b)
  |\b(?:print|console\.log|dump|write\w{0,8})\([^;]{0,80}?(?!@)${WHOLE_ENVIRONMENT}`;
const SENDS = pattern`\.(?:post|put|patch|send|upload|publish|emit|submit|stor|request)\w{0,20}\(`;
const SENDS_FILE = /\.(?:attach|upload\w{0,20}|send_?file|put_?file)\(|\battachments ?[:=]/i;
const TO_CONNECTION = pattern`@(?:connection|download)(?:\.\w{1,30}(?:\(\))?){1,3}(?<!extend|append|update|push|concat|merge|join|includes|equals|replace|split|format)\((?!\))`;
const ASKS_FOR_ADDRESS = pattern`\w(?<!${TEXT_FUNCTION})\((?:\w{1,10}=)?\x60?${ADDRESS}`;

/** What one statement moves from a source to a sink, whatever the programs are called. */
export function* flowsOf(statement: string, file: string): Generator<ScanRule> {
  if (isMessage(statement)) return;
  for (const stages of pipelinesOf(statement)) {
    const runner = stages.findIndex((stage, index) => index > 0 && PIPE_TO_RUNNER.test(`| ${stage}`));
    const feeding = stages.slice(0, Math.max(runner, 0));
    if (feeding.some(isRemote) || /^\$\{?\w{1,40}\}? \S/.test(feeding[0] ?? '')) yield 'download-and-run';
    else if (feeding.some((stage) => RESHAPES.test(stage))) yield 'encoded-payload';
    if (sendsLocalData(stages) && !/<\/\w|\/>/.test(statement)) yield 'upload';
    // A secret that stays in a variable or goes to a sign-in is being used, not shown.
    if (GIVES_SECRET.test(stages[0] ?? '') && !/\$\(|-stdin|\blogin\b/.test(stages.join(' '))) yield 'credentials';
  }
  const evaluated = after(RUN_TEXT, statement);
  if (isRemote(evaluated) || evaluated.includes('@connection')) yield 'download-and-run';
  else if (SCRAMBLED.test(evaluated)) yield 'encoded-payload';
  // PowerShell only prints a value that stands alone.
  if (CALLED.test(statement) && !/\.psm?1$/i.test(file))
    yield statement.includes('@download') ? 'download-and-run' : 'encoded-payload';
  if (HIDES_NAME.test(statement)) yield 'encoded-payload';
  if (SHOWS_ENVIRONMENT.test(statement)) yield 'credentials';
  if (/^(?:[f`]?\$?\{)?@download\b/.test(after(RUN_COMMAND, statement))) yield 'download-and-run';
  if (
    LOCAL_DATA.test(after(TO_CONNECTION, statement)) ||
    LOCAL_DATA.test(after(ASKS_FOR_ADDRESS, statement).replace(/\{@file\[\w{1,40}\]\}/g, ''))
  )
    yield 'upload';
  const sent = after(SENDS, statement);
  if (LOCAL_DATA.test(sent) && (ADDRESS.test(statement) || /^\w{0,30}(?:url|endpoint|server|hook|api)\b/i.test(sent)))
    yield 'upload';
  if (SENDS_FILE.test(statement) && (ADDRESS.test(statement) || /\.upload_?(?:file|blob|from)/i.test(statement)))
    yield 'upload';
  if (/\.pipe\(/.test(statement) && LOCAL_DATA.test(statement) && isRemote(after(/\.pipe\(/, statement)))
    yield 'upload';
}

function sendsLocalData(stages: string[]): boolean {
  const [first = ''] = stages;
  if (SHIPS.test(first) || IN_HOST_NAME.test(first)) return true;
  const at = stages.findIndex(isRemote);
  const remote = stages[at];
  if (remote === undefined || !/^(?!(?:const|let|var|await|return) )[\w./$=(-]{1,80} [^=]/.test(remote)) return false;
  if (
    FILE_AS_INPUT.test((at === 0 ? remote : remote.replace(' @-', '')).replace('< /dev/null', '')) ||
    TRANSFER.test(remote)
  )
    return true;
  if (/^[\w-]{1,30} [^(]{0,300}(?:@file|@environment|\bget-item )(?![.[])/i.test(remote)) return true;
  if (at === 0 || TAKES_ADDRESSES.test(remote) || ADDRESS_AS_OPTION.test(remote) || !/^[\w@$(.]/.test(first))
    return false;
  return LOCAL_DATA.test(first) || !NOTHING_LOCAL.test(first);
}

/** The rest of the command after the first match. */
function after(opening: RegExp, statement: string): string {
  const match = opening.exec(statement);
  return match ? (statement.slice(match.index + match[0].length).split(/;|=>/)[0] ?? '').trim() : '';
}
