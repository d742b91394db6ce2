import path from 'node:path';
import type { BuildStatus } from '../builds/builds.ts';
import { withSeverity } from './problems.ts';

const OUTSIDE_CAUSES = [
  /: command not found\b/,
  /^\S*sh: (?:\d+: )?.+: not found$/,
  /is not recognized as an internal or external command/,
  /\bEADDRINUSE\b|address already in use/i,
  /\b(?:ENOTFOUND|EAI_AGAIN|ENETUNREACH)\b|could not resolve host|temporary failure in name resolution/i,
  /\bENOSPC\b|no space left on device/i,
  /^make(?:\[\d+\])?: \S+: No such file or directory$/,
];

/** Why a build failed, if nothing in the project is at fault and the cause lies outside it. */
export function outsideCause({ diagnostics, exit }: Pick<BuildStatus, 'diagnostics' | 'exit'>): string | undefined {
  const errors = withSeverity(diagnostics, 'error');
  if (errors.some(({ file }) => file !== undefined && !path.isAbsolute(file))) return undefined;
  const lines = errors
    .flatMap(({ message }) => message.split('\n'))
    .map((line) => line.trim())
    .filter(Boolean);
  if (exit?.ended === 'timeout') return lines.at(-1);
  return lines.find((line) => OUTSIDE_CAUSES.some((cause) => cause.test(line)));
}
