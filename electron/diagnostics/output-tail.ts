import type { Diagnostic } from '#shared/domain/diagnostics.ts';

const REMEMBERED_LINES = 200;
const SHOWN_LINES = 30;
const SHOWN_CHARACTERS = 3000;

/** What package managers add to every failure, and lines that differ from run to run. */
const NOISE = [
  /^npm (?:notice|warn|WARN)\b/,
  /^npm (?:error|ERR!)(?:$| (?:code (?:\d+|ELIFECYCLE)$|errno |path |workspace |location |command |Lifecycle script |Exit status ))/,
  /^npm (?:error|ERR!) +(?:A complete log|Failed at the|This is probably not|in workspace|at location|\S*_logs\S*$)/,
  /^\s*\[?ELIFECYCLE\]?\s|^info Visit https:\/\/yarnpkg|^[\u2800-\u28ff]$/,
  /^(?:\[INFO\])?\s*(?:Duration|Start at|Time:|Time Elapsed|Total time:|Finished at:|[ℹ#] duration_ms)\s/,
];
const TIMING = / (?:\(\d[\d.]* ?m?s\)|in (?:\d+m )?\d[\d.]* ?m?s\.?)$/;

/** The last lines of the output, for a failure that no parser understood. */
export class OutputTail {
  #lines: string[] = [];

  push(line: string): void {
    if (line === '' && this.#lines.at(-1) === '') return;
    if (this.#lines.push(line) >= 2 * REMEMBERED_LINES) this.#lines = this.#lines.slice(-REMEMBERED_LINES);
  }

  toDiagnostic(exitCode: number | null): Diagnostic {
    const all = this.#lines.filter((line) => line !== '');
    const telling = all.filter((line) => !NOISE.some((noise) => noise.test(line)));
    const lines = (telling.length > 0 ? telling : all).slice(-SHOWN_LINES).map((line) => line.replace(TIMING, ''));
    const silent = exitCode === null ? 'The command was killed' : `The command exited with code ${exitCode}`;
    const message = lines.join('\n').slice(-SHOWN_CHARACTERS).toWellFormed() || `${silent} and printed nothing.`;
    return { severity: 'error', message, fatal: true, unparsed: true };
  }
}
