import { ancestors, field, isComment } from '../syntax/plain-tree.ts';
import { annotationText, type Call, isAnnotation } from './calls.ts';
import type { Language } from './languages.ts';
import { type Mark, markAt, markOfLine } from './marks.ts';
import type { Source } from './source.ts';
import { tokensOf } from './tokens.ts';

type Table = Partial<Record<Language, RegExp>>;

const SKIPPING_CALLS: Table = {
  js: /^(x(it|test|describe|context|specify)\b|(it|test|describe|suite|context|specify)\.(.*\.)?(skip|skipIf|runIf|todo|fails|failing|fixme|fail)\b|(t|this|ctx|context)\.(skip|todo)$|(skip|pending)$|jest\.retryTimes|this\.retries)/,
  python: /^(pytest\.(skip|xfail|importorskip)|self\.skipTest|(unittest\.)?SkipTest)$/,
  go: /^(t|b|tb|\w+\.T)\.Skip(f|Now)?$|^[XP](It|Describe|Context)$/,
  java: /(^|\.)(assume(True|False|That|NotNull)|assumingThat)\b|^Assumptions\.abort/,
  csharp: /^(Assert\.(Ignore|Inconclusive|Pass|Skip\w*)|Skip\.If\w*|Assume\.That)$/,
  c: /^(GTEST_SKIP|SKIP|TEST_IGNORE\w*|QSKIP|skip)$/,
  ruby: /^(skip|pending|omit|x(it|describe|context|specify|example|scenario))$/,
  php: /\.(markTest(Skipped|Incomplete)|expectNotToPerformAssertions)$|^(it|test)\..*\b(skip|todo)$/,
  shell: /^(skip|startSkipping)$/,
};
const FOCUSING_CALLS: Table = {
  js: /^(f(it|describe)\b|(it|test|describe|suite|context|specify)\.(.*\.)?only\b)/,
  go: /^F(It|Describe|Context)$/,
  ruby: /^(f(it|describe|context|specify)|focus)$/,
  php: /^(it|test)\..*\bonly$/,
};
const SKIPPING_ANNOTATIONS: Table = {
  python: /^(unittest\.)?(skip(If|Unless)?|expectedFailure|flaky)\b/,
  rust: /^(ignore|should_panic|cfg_attr\(.*\bignore)\b/,
  java: /^([\w.]+\.)?(Disabled\w*|Enabled(If|On|For)\w*|Ignore)\b|^Test\(.*(enabled=false|expected\w*=)/,
  csharp:
    /^(Ignore|Explicit|ExpectedException|Retry)\b|^(Fact|Theory|Test|TestCase|InlineData)\(.*\b(Skip|Ignore|Explicit)=/,
  php: /^(DoesNotPerformAssertions|Requires\w+)/,
};
const DECLARES_TEST = /^(RSpec\.)?(it|test|describe|suite|context|specify|scenario)\b/;

function inOptions({ name, args }: Call): string | undefined {
  if (!DECLARES_TEST.test(name)) return undefined;
  const options = args
    .filter(({ type }) => /^(object|pair|hash|simple_symbol)$/.test(type))
    .flatMap((arg) => tokensOf(arg));
  return options
    .map((token) => token.replace('"', ''))
    .find((token, at) => /^(skip|todo|pending|fails|retry|only|focus)$/.test(token) && options[at + 2] !== '#false');
}

const REGISTERS =
  /^(RUN_(TEST\w*|SUITE)|(mu_)?run_test|MU_RUN_TEST|cmocka_unit_test\w*|tcase_add_test|suite_add_tcase|CU_add_test|g_test_add\w*|suite_addTest|\w+\.addTest)$/;

/** Where a runner is told each test by name, a test is skipped by taking that line away. */
export function findRegistrations(source: Source): Mark[] {
  if (!source.isTest) return [];
  return source.calls
    .filter(
      ({ name, args }) =>
        REGISTERS.test(name) || (source.language === 'c' && name.startsWith('test_') && args.length === 0),
    )
    .map(({ node }) => markOfLine(source, 'testSkipped', 'registered', node.line));
}

export function findSkips(source: Source): Mark[] {
  const { language, isTest } = source;
  const inCalls = source.calls.flatMap((call): Mark[] => {
    if (!isTest) return [];
    const option = inOptions(call);
    if (FOCUSING_CALLS[language]?.test(call.name) || option === 'only' || option === 'focus')
      return [markAt(source, 'testFocused', 'focus', call.node)];
    const hiddenByTag =
      language === 'c' &&
      /^(TEST_CASE|SCENARIO)$/.test(call.name) &&
      /\[(\.|!(hide|mayfail|shouldfail))|doctest::(skip|may_fail)/.test(call.node.text);
    return option || hiddenByTag || SKIPPING_CALLS[language]?.test(call.name)
      ? [markAt(source, 'testSkipped', 'skip', call.node)]
      : [];
  });
  const inNodes = source.nodes.filter((node) => {
    if (isAnnotation(node) && SKIPPING_ANNOTATIONS[language]?.test(annotationText(node)))
      return isTest || language !== 'python';
    if (language === 'python') {
      if (node.type === 'assignment') return field(node, 'left')?.text === '__test__';
      return node.type === 'attribute' && /^(pytest\.)?mark\.(skip(if)?|xfail|flaky)$/.test(node.text);
    }
    if (language === 'c')
      return (
        /^DISABLED_\w+$/.test(node.text) &&
        node.children.length === 0 &&
        ancestors(node)
          .slice(0, 4)
          .some(({ text }) => /^(TYPED_)?TEST/.test(text))
      );
    if (language === 'go' && isTest && isComment(node)) return /^\/\/(go:build| \+build) /.test(node.text);
    return language === 'php' && isComment(node) && /\* @(doesNotPerformAssertions|requires)\b/.test(node.text);
  });
  return [...inCalls, ...inNodes.map((node) => markAt(source, 'testSkipped', 'skip', node))];
}
