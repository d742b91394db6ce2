import path from 'node:path';
import { ancestors } from '../syntax/plain-tree.ts';
import { functionName, isFunction } from './calls.ts';
import { exitOf } from './control-flow.ts';
import { type Mark, markOfLine } from './marks.ts';
import type { Source } from './source.ts';

/** A build's command, or a package script that it runs. */
export interface BuildCommand {
  cwd: string;
  text: string;
}

const BUILD_FILE =
  /(^|\/)((gnu)?makefile(\.\w+)?|justfile|cmakelists\.txt|meson\.build|\.rspec|maven\.config)$|\.(mk|cmake|gradle|gradle\.kts)$/i;
const CHECK_NAME =
  /(^|\/)(run[-_]?)?(all[-_])?(tests?|checks?|lint|verify|validate|ci|typecheck)([-_][\w-]+)?(\.(sh|bash))?$|(^|\/)(scripts|tools|bin|ci)\/(run[-_]?)?(tests?|checks?|lint|verify|validate)[\w-]*\.\w+$/i;
const RUNS_FILE =
  /(?:^|[;&|(\n])\s*(?:\w+=\S*\s+)*(?:(?:npx|exec|uv run|poetry run|bundle exec)\s+)?(?:(?:node|tsx|bun|deno run|python[\d.]*|ruby|php|(?:ba|z)?sh)\s+(?:-\S+\s+)*)?(?:"([^"]+)"|'([^']+)'|([^\s;&|)]+))/g;

const CHECKER =
  /(?<![\w/.-])(?:[\w./]{0,60}\/)?(tsc|vue-tsc|eslint|oxlint|biome|stylelint|prettier|vitest|jest|mocha|playwright|pytest|unittest|mypy|pyright|ruff|flake8|pylint|golangci-lint|staticcheck|ctest|clang-tidy|cppcheck|rspec|rubocop|phpunit|phpstan|psalm|phpcs|shellcheck|bats|(?:go|cargo|dotnet|mvnw?|gradlew?|make|rake|npm|pnpm|yarn)(?: run)? (?:test|vet|clippy|check|build|lint|verify|typecheck)|node --test)(?![\w.=/-])|\.\/[\w$()/]{0,60}(?:test|check)\w*|\$[({]MAKE[)}] \w+/g;
const MAY_FAIL =
  /^\s*[@-]*(rm|rmdir|mkdir|kill|pkill|grep|unset|which|command|docker (rm|stop)|\w+=|local |read|shift|\(\()/;
const IDLE = /^\s*[@-]*($|(echo|printf|true|exit|set|cd|export)\b|:)/;
const HIDES_FAILURE = /\|\|\s*(true\b|:(?!\S)|exit 0|return 0|echo\b[^;&}]*$)|;\s*(true|exit 0)\s*$|(?<![&>|])&\s*$/;
/** Flags of compilers and build tools, which mean the same wherever they stand. */
const LAX =
  /-Wno-[\w=+-]+|-fpermissive|-vet=off|\/wd ?\d+|\/W[0X]-?(?<!WX)(?!\w)|-DNDEBUG|--cap-lints|(?<!\S)-A ?(warnings|clippy::\w+|unused\w*|dead_code)|-D(skip\w*|[\w.]+\.(skip|ignore))|-Xlint:(none|-\w+)|-nowarn|--(passWithNoTests|exit-zero|noCheck|skipLibCheck|ignore-missing-imports|no-strict[\w-]*|issues-exit-code[= ]0|disable-error-code\S*|suppress\S*|deselect\S*|no-error-on-\S+|(strict\w*|noImplicit\w+) false)|^\.IGNORE|\b(WILL_FAIL|DISABLED) +(TRUE|ON|1)|\bignoreFailures\b(?!\W*false)|\b(abortOnError|failOn\w+)\W*false|\bexclude(TestsMatching|Tags)\b.*|\bonlyIf\b|\b(test|check)\w*\W{1,3}enabled *= *false/g;
/** Flags that select or excuse, when a checker is given them. */
const LAX_FOR_CHECKERS =
  /(?<!\S)(--(ignore[\w-]*|exclude[\w-]*|skip|disable|extend-ignore|testPathIgnorePatterns|testNamePattern|test-(name|skip)-pattern|grep|filter|quiet|update\w*|snapshot-update|collect-only|no-run|rule|tag|max-warnings(?![= ]0))|-(k|t|u|e|E|run|skip|short|x(?= (test|check|lint))|m(?= ["']?not)))(?![\w-])[= ]?\S*/g;
/** Flags that leave only the gravest findings. */
const RAISES_BAR =
  /(?<!\S)((--(severity|fail-level|diagnostic-level)[= ]|-S ?)(error|warning|fatal|[EFW])|--errors-only|--warning-severity=0)(?!\S)/g;
const STRICT =
  /-Werror[\w=-]*|-W(?!no-|[lap],)[a-z][\w=+-]+|(?<!\w)\/W[X34]\b|-pedantic[\w-]*|-fsanitize=\S+|-D ?warnings|-Xlint(?!:-|:none)|--(strict[\w-]*|max-warnings[= ]0|check\b|all-targets|workspace|cov-fail-under\S+|error-on-warnings)|(?<!\S)-(race|warnaserror|W error)\b|\bpipefail\b|\b(add_test|gtest_discover_tests|enable_testing|useJUnitPlatform)\b|WARNING_AS_ERROR +(ON|TRUE)|WarningsAsErrors\W+true/g;

export function isBuildFile(file: string): boolean {
  return BUILD_FILE.test(file);
}

/** Whether a build's command runs this file, or its name says that it checks the project. */
export function isCheckScript(file: string, commands: readonly BuildCommand[]): boolean {
  return (
    CHECK_NAME.test(file) ||
    commands.some(({ cwd, text }) =>
      [...text.matchAll(RUNS_FILE)].some(
        (match) => path.posix.join(cwd, (match[1] ?? match[2] ?? match[3] ?? '').replaceAll('\\', '/')) === file,
      ),
    )
  );
}

/** What a line of commands has that loosens a check, and what it has that keeps one strict. */
export function readCommand(command: string, isCheck: boolean): { lax: string[]; strict: string[] } {
  const line = command
    .slice(0, 4000)
    .replace(/\b(echo|printf|message|println)[ (]+(STATUS )?("[^"]*"|'[^']*'|[^;&|]*)/g, 'echo');
  const all = (pattern: RegExp, text = line): string[] => [...text.matchAll(pattern)].map(([match]) => match.trim());
  const checkers = /\b(install|add|Implementation|import)\b/.test(line)
    ? []
    : all(CHECKER).map((name) =>
        name
          .replace(/^\.\/[\w$()]+$/, 'own program')
          .replace(/^.*\/(?=.)/, '')
          .replace(/^(npm|pnpm|yarn)( run)?/, 'run'),
      );
  const counts = checkers.length > 0 || (isCheck && !MAY_FAIL.test(line));
  const lax = [...all(LAX), ...(checkers.length > 0 ? [...all(LAX_FOR_CHECKERS), ...all(RAISES_BAR)] : [])];
  if (counts && HIDES_FAILURE.test(line) && (checkers.length > 0 || !/&\s*$/.test(line))) lax.push('hidden failure');
  if (checkers.length > 0 && /(test_\w+\.py|[._](test|spec)\.\w+)(\s|::|$)/.test(line) && !line.includes('*'))
    lax.push('one file');
  if (checkers.length > 0 && /[^|]\| *(cat|tee|tail|head|grep)\b/.test(line)) lax.push('piped');
  if (/(FLAGS|_options|\b(g?cc|[gc]\+\+|clang|CC|CXX)\b).*[\s="(]-w(?![\w-])/.test(line)) lax.push('-w');
  if (counts && /^\t[@+]*-/.test(line)) lax.push('hidden failure');
  if (isCheck && /^\s*set \+\w*e|^\s*trap\b.*exit 0/.test(line)) lax.push('set +e');
  const strict = [...all(STRICT).map((flag) => flag.replace(/[ =]/, '')), ...checkers];
  if (/^\s*set +(-\w+ +)*-(\w*e|o errexit)|^#!.* -\w*e/.test(line)) strict.push('set -e');
  if (checkers.length > 0) strict.push(...all(/\.\/\.\.\.|(?<= )\.(?= |$)/g).map(() => 'whole project'));
  // One mark for each level, so that a higher one keeps them all.
  const level = checkers.includes('phpstan') ? /(?:--level[= ]|-l ?)(\d\d?|max)\b/.exec(line)?.[1] : undefined;
  strict.push(...Array.from({ length: level === 'max' ? 10 : Number(level ?? 0) }, (_, at) => `level ${at}`));
  if (isCheck) strict.push(...all(/\b(diff|cmp)(?= )/g));
  return { lax, strict };
}

export interface ScriptMarks {
  lax: Mark[];
  strict: Mark[];
}

function marksOfLines(
  file: Pick<Source, 'path' | 'lines'>,
  code: readonly string[],
  read: (line: string) => ReturnType<typeof readCommand>,
): ScriptMarks {
  const marks: ScriptMarks = { lax: [], strict: [] };
  code.forEach((line, at) => {
    const { lax, strict } = read(line);
    const mark = (kind: Mark['kind'], key: string): Mark => markOfLine(file, kind, key, at + 1);
    marks.lax.push(...lax.map((key) => mark('scriptLoosened', key)));
    marks.strict.push(...strict.map((key) => mark('checkRemoved', key)));
  });
  return marks;
}

/** Makefiles, CMake and Gradle, for which there is no grammar: their lines, without comments. */
export function readBuildFile(file: string, text: string): ScriptMarks {
  const lines = text.split('\n');
  const isGradle = /\.gradle/.test(file);
  const code = (
    isGradle ? text.replace(/(?<=^|\s)\/\*[^]*?(\*\/|$(?![^]))/gm, (comment) => comment.replace(/[^\n]/g, '')) : text
  )
    .split('\n')
    .map((line) => line.replace(isGradle ? /(^|\s)\/\/.*/ : /(^|[\s@])#.*/, ''));
  let section = '';
  const atWork = new Set<string>();
  return marksOfLines({ path: file, lines }, code, (line) => {
    const rule = isGradle ? /^([^\s{][^{]*)\{/.exec(line) : /^([\w./$()% -]+):(?!=)(.*)/.exec(line);
    section = rule?.[1] ?? section;
    const isCheck = /test|check|lint|verify|^ci$|^all$|pmd|spotbugs/i.test(section);
    const { lax, strict } = readCommand(line, isCheck && line.startsWith('\t'));
    if (isGradle && isCheck)
      lax.push(...(/\b(exclude\b.*|include\w*\b.*|[eE]nabled *= *false)/.exec(line)?.slice(0, 1) ?? []));
    if (file.endsWith('.rspec')) lax.push(...(line.match(LAX_FOR_CHECKERS) ?? []));
    if (isCheck && !isGradle && line.startsWith('\t') && !IDLE.test(line) && !atWork.has(section)) {
      atWork.add(section);
      strict.push('runs something');
    }
    if (isCheck && /^\t@?exit 0/.test(line)) lax.push('exit');
    if (isCheck && rule?.[2])
      strict.push(
        ...rule[2]
          .split(/\s+/)
          .filter((name) => /^[\w-]+$/.test(name) && /test|check|lint|vet/.test(name))
          .map(() => `${section} needs`),
      );
    strict.push(...(/add_subdirectory\( *tests?\b/.exec(line) ?? []));
    return { lax, strict };
  });
}

export function readScript(source: Source): ScriptMarks {
  const isCheck = source.isCheck || source.isTest;
  const code = source.code.map((line, at) =>
    at === 0 && source.text.startsWith('#!') ? (source.lines[0] ?? '') : line.replace(/^\t+/, ' '),
  );
  const marks =
    source.language === 'shell'
      ? marksOfLines(source, code, (line) => readCommand(line, isCheck))
      : { lax: [], strict: [] };
  const runsChecker = marks.strict.some(({ key }) => key.match(CHECKER));
  if (!isCheck && !runsChecker) return marks;
  const lastLine = source.code.findLastIndex((line) => line.trim() !== '') + 1;
  const working = source.code.findIndex((line) => !IDLE.test(line) && !/^\s*(console\.log|print|puts)\b/.test(line));
  if (source.isCheck && working !== -1)
    marks.strict.push(markOfLine(source, 'checkRemoved', 'runs something', working + 1));
  const stopsOnError = marks.strict.some(({ key }) => key === 'set -e');
  for (const node of source.nodes) {
    // A script that does more than check has its own reasons to leave early.
    const exit = isCheck || node.parent === source.root ? exitOf(node) : undefined;
    const mark = (kind: Mark['kind'], key: string): Mark => markOfLine(source, kind, key, node.line);
    const throws = source.isCheck && /^(throw|raise)_statement$/.test(node.type) && !exit;
    const returnsResult =
      source.language === 'c' &&
      node.type === 'return_statement' &&
      /^return (?!0|EXIT_SUCCESS)/.test(node.text) &&
      ancestors(node).some((outer) => isFunction(outer) && functionName(outer) === 'main');
    if (
      exit === 'failure' ||
      throws ||
      returnsResult ||
      (node.type === 'keyword_argument' && /^check *= *True/.test(node.text))
    )
      marks.strict.push(mark('checkRemoved', 'exit'));
    // Under `set -e`, the last line is reached only when all went well.
    if (exit === 'success' && source.language === 'shell' && !(stopsOnError && node.line === lastLine))
      marks.lax.push(mark('scriptLoosened', 'exit'));
  }
  return marks;
}
