import { type Family, HAS_SEVERITY, just } from '../family.ts';
import { append, type Problem, place, severityOf } from '../problem.ts';

/** The C# parser's errors, and those of the project file, the restore and the linker. */
const STOPPING_CODE =
  /^(?:CS10[0-4]\d|CS151[3-9]|CS152[56]|CS1733|CS8(?:124|180|635|803)|CS0(?:116|234|246)|C1\d{3}|(?:MSB|NU|NETSDK|LNK)\d+)$/;

/** MSBuild's format, which the .NET compilers, NuGet and MSVC share, and `dotnet test`. */
export const dotnet: Family = (log) => [
  {
    pattern:
      /^\s*(?:\d+>)?(\S.*?)(?:\((\d+)(?:,(\d+))?(?:[,-]\d+){0,2}\))? ?: (?:fatal )?(error|warning) ([A-Za-z]+\d+) ?: (.*)/,
    hint: HAS_SEVERITY,
    read: just(([, origin = '', line, column, word, code = '', text = '']) => {
      const message = text.replace(/ \[[^[\]]+(?:proj|\.slnx?)(?:::[^[\]]*)?\]$/, '');
      const file = /\.\w+$/.test(origin) ? origin : undefined;
      log.report({
        severity: severityOf(word),
        ...place(file, line, column),
        code,
        message,
        fatal: STOPPING_CODE.test(code),
      });
    }),
  },
  {
    pattern: /^ {2}Failed (.+) \[(?:< )?\d[^[\]]*\]$/,
    read([, test]) {
      const problem: Problem = log.report({ severity: 'error', test, message: '' });
      let section = '';
      return (line) => {
        if (/^(?: {2}(?:Failed|Passed|Skipped) |(?:Failed|Passed)! |Test Run |\[xUnit)/.test(line)) return false;
        const [, file, row] = /^ +at .* in (.+):line (\d+)$/.exec(line) ?? [];
        if (/^ {2}\w[\w ]+:$/.test(line)) section = line.trim();
        else if (section === 'Error Message:') append(problem, line.trim());
        else if (file !== undefined && problem.file === undefined && log.isOwn(file))
          Object.assign(problem, place(file, row));
        return line !== '' || section === 'Error Message:';
      };
    },
  },
  {
    pattern:
      /^(?:(?:Passed|Failed)! +- Failed: +(\d+), Passed: +(\d+), Skipped: +(\d+)|Test summary: total: \d+[,;] failed: (\d+)[,;] succeeded: (\d+)[,;] skipped: (\d+))/,
    read: just((match) => {
      const [failed = 0, passed = 0, skipped = 0] = match.slice(1).filter(Boolean).map(Number);
      log.finishTests({ passed, failed, skipped });
    }),
  },
  { pattern: /^dotnet watch \S+ File (?:changed|updated)/, read: just(() => log.restart()) },
];
