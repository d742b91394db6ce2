import * as fc from 'fast-check';
import { describe, expect, test } from 'vitest';
import { type BuildLog, compareDiagnostics, readBuildLogs } from '#e2e/support/build-logs.ts';
import type { ParsedOutput } from '#shared/domain/diagnostics.ts';
import { createOutputParser } from './output-parser.ts';
import { plainText } from './plain-text.ts';

const logs = readBuildLogs();

function parse({ root, exitCode }: BuildLog, ...chunks: string[]): ParsedOutput {
  const parser = createOutputParser({ root });
  for (const chunk of chunks) parser.write(chunk);
  return parser.end(exitCode);
}

/** All but the fallback, which quotes the log and so follows its wording. */
function recognised({ diagnostics, tests }: ParsedOutput): ParsedOutput {
  return { diagnostics: diagnostics.filter(({ unparsed }) => !unparsed), tests };
}

describe.each(logs)('$name', (log) => {
  const parsed = (): ParsedOutput => parse(log, log.output);
  const plain = plainText(log.output);

  test('gives the known answer', () => {
    const { diagnostics, tests } = parsed();
    // The answers list what the tool found. When that is warnings alone and it fails, the fallback comes on top.
    const onlyWarns = log.exitCode !== 0 && log.diagnostics.every(({ severity }) => severity === 'warning');
    const { missed, extra } = compareDiagnostics(log.diagnostics, diagnostics);
    expect({ missed, extra }).toMatchObject({ missed: [], extra: onlyWarns ? [{ unparsed: true }] : [] });
    expect({ tests }).toMatchObject(log.tests ? { tests: log.tests } : {});
    expect(diagnostics.filter(({ message }) => /\(\d[\d.]* ?m?s\)|\x1b|\r/.test(message))).toEqual([]);
  });

  test('gives the same without colours and redraws, with either line end', () => {
    expect(recognised(parse(log, plain))).toEqual(recognised(parsed()));
    expect(recognised(parse(log, plain.replaceAll('\n', '\r\n')))).toEqual(recognised(parsed()));
  });

  test('gives the same behind npm and make', () => {
    const npm = `\n> shop@1.0.0 check\n> run-it\n\n${plain}\nnpm error Lifecycle script \`check\` failed with error:\n`;
    const make = `make: Entering directory '${log.root}'\n${plain}\nmake: *** [Makefile:2: all] Error 1\n`;
    expect(recognised(parse(log, npm))).toEqual(recognised(parsed()));
    expect(recognised(parse(log, make))).toEqual(recognised(parsed()));
  });

  test('finds the same places under a Windows root', () => {
    const windows = plain
      .replaceAll(`file://${log.root}`, 'file:///c:/Users/dev/App')
      .replace(
        /\/home\/dev\/app((?:\/[^\s/:'"]+)*)/g,
        (_, rest: string) => `c:\\Users\\dev\\App${rest.replaceAll('/', '\\')}`,
      );
    const places = ({ diagnostics }: ParsedOutput): unknown[] =>
      diagnostics.map(({ severity, file, line, column, code }) => [severity, file, line, column, code]);
    expect(places(parse({ ...log, root: 'C:\\users\\dev\\app' }, windows))).toEqual(places(parsed()));
  });
});

test('any chunking gives the same result, and looking at it on the way changes nothing', async () => {
  const sizes = fc.array(fc.integer({ min: 1, max: 300 }), { minLength: 1, maxLength: 20 });
  await fc.assert(
    fc.property(fc.nat(logs.length - 1), sizes, (index, lengths) => {
      const log = logs[index]!;
      const parser = createOutputParser({ root: log.root });
      for (let start = 0, turn = 0; start < log.output.length; turn++) {
        const end = start + lengths[turn % lengths.length]!;
        parser.write(log.output.slice(start, end));
        if (turn % 10 === 0) parser.current();
        start = end;
      }
      expect(parser.end(log.exitCode)).toEqual(parse(log, log.output));
    }),
    { numRuns: 300 },
  );
});

test('a log that is cut off anywhere and then killed still shows an error', async () => {
  await fc.assert(
    fc.property(fc.nat(logs.length - 1), fc.nat(), (index, cut) => {
      const { root, output } = logs[index]!;
      const parser = createOutputParser({ root });
      parser.write(output.slice(0, cut % (output.length + 1)));
      const { diagnostics } = parser.end(null);
      expect(diagnostics.some(({ severity, message }) => severity === 'error' && message !== '')).toBe(true);
    }),
    { numRuns: 300 },
  );
});

test("no tool's parser swallows the errors of the tool that runs after it", () => {
  const next = '\n> shop@1.0.0 types\n> tsc\n\nsrc/next.ts(1,2): error TS2322: The last one.\n';
  const swallowing = logs.filter(
    (log) => !parse(log, log.output, next).diagnostics.some(({ file }) => file?.endsWith('src/next.ts')),
  );
  expect(swallowing.map(({ name }) => name)).toEqual([]);
});
