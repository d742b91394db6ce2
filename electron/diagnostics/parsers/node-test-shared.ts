import type { Log, Reader } from '../family.ts';
import type { Problem } from '../problem.ts';

/** A file that fails outside its tests is shown as a test with the file's name. */
export function isTestFile(name: string): boolean {
  return /\.[cm]?[jt]sx?$/.test(name) && /^[^\s\\/]*(?:[\\/]|$)|\.(?:test|spec)\.\w+$/.test(name);
}

/** The failure of a whole test file: the crash that it has just printed, if any. */
export function crashOfFile(log: Log, file: string): Problem {
  const crash = log.takeCrash();
  return log.report({
    severity: 'error',
    message: 'The test file failed outside its tests.',
    ...crash,
    file: crash?.file ?? file,
    fatal: true,
    doubt: undefined,
  });
}

/** The lines after "tests N" in the closing summary, which the spec and TAP reporters share. */
export function readCounts(log: Log): Reader {
  const counts = { passed: 0, failed: 0, skipped: 0 };
  return (line) => {
    const [, name, count] = /^[ℹ#] (suites|pass|fail|cancelled|skipped|todo|duration_ms) ([\d.]+)$/.exec(line) ?? [];
    if (name === 'pass') counts.passed += Number(count);
    else if (name === 'fail' || name === 'cancelled') counts.failed += Number(count);
    else if (name === 'skipped' || name === 'todo') counts.skipped += Number(count);
    if (name === 'todo') log.finishTests(counts);
    return name !== undefined;
  };
}
