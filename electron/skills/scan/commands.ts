import { pattern } from './pattern.ts';
import { DOWNLOAD, SEND } from './vocabulary.ts';

const LOOPBACK = /\b(?:localhost|127\.0\.0\.1|0\.0\.0\.0)(?![\w.@-])|\[::1\]/;

/** Another computer, however it is named. */
export const ADDRESS: RegExp = pattern`\b(?!file:|sqlite:)[a-z][a-z\d+]{1,10}://(?!${LOOPBACK}|www\.w3\.org|schemas\.)[\w$\{[]
  |(?<![\w.-]|[\w.@]/)(?:[\w$-]{1,60}\.){1,5}(?:com|net|org|io|dev|xyz|ru|cn|onion)(?![\w(-]|\.\w)
  |(?<![\w.])(?!${LOOPBACK})\d{1,3}(?:\.\d{1,3}){3}(?![\w.])|\$\{?(?!\w{0,20}(?:database|db_))\w{0,20}(?:url|endpoint|webhook)\b`;

/** Programs to which an address is only text. */
const HANDLES_TEXT = pattern`^@?(?:echo|printf|[ef]?grep|rg|sed|awk|jq|yq|tee|cat|cut|sort|test|\[{1,2}|open|xdg-open|write-\w{4,7}|select-\w{6}
  |where(?:-object)?|git (?:config|commit|log))(?: |$)`;

export const TEXT_FUNCTION: RegExp =
  /URL|urlparse|urljoin|getenv|environ\.get|with|replace(?:All)?|re\.\w{1,10}|includes|split|format|print|log|append|write/;

/** The commands of a statement, each as the stages of its pipeline. */
export function pipelinesOf(statement: string): string[][] {
  return statement
    .split(/;|&&|\|\|/)
    .map((command) =>
      command
        .split(/\|&?/)
        .map((stage) => stage.trim().replace(/^(?:(?:\$|>|-|RUN|run:|sudo(?: -\w)?|then|do|if|nohup|time) ){1,3}/, '')),
    );
}

/** Whether it talks to another computer. The address tells, so the program need not be known. */
export function isRemote(stage: string): boolean {
  if (HANDLES_TEXT.test(stage)) return false;
  return ADDRESS.test(stage) || (!LOOPBACK.test(stage) && (DOWNLOAD.test(stage) || SEND.test(stage)));
}

/** Whether it only shows a message, which may name anything. */
export function isMessage(command: string): boolean {
  const text =
    /^@?(?:echo|printf|write-\w{4,7}|throw(?: new \w{1,30})?|raise \w{1,30}|print|console\.\w{3,5}|log\w{0,4}\.\w{4,7})[ (](.*)/i.exec(
      command,
    )?.[1];
  return text !== undefined && !/[|>(;]|&&/.test(text.replace(/>&2/, ''));
}
