import { ancestors, field, type SyntaxNode } from '../syntax/plain-tree.ts';
import { type Call, functionName, isFunction } from './calls.ts';
import { exitOf } from './control-flow.ts';
import { stemOf } from './languages.ts';
import { type Mark, markAt } from './marks.ts';
import type { Source } from './source.ts';
import { isString, tokensOf } from './tokens.ts';

const RUNNER_HOOK =
  /^(pytest_(collection_modifyitems|ignore_collect|runtest_makereport|sessionfinish|pyfunc_call)|collect_ignore(_glob)?)$/;
const ASSERTER =
  /^((global(This)?|self|assert|(unittest\.)?TestCase)\.)?(expect|assert|assert_?(eq|equals?|Equals?|True)|(strict|deep|deepStrict)?[eE]qual|(ASSERT|EXPECT)_[A-Z]+|REQUIRE|CHECK|NDEBUG)$/;
const MOCKS = /(^|\.)(spyOn|stub|patch|setattr|receive|method)(\.|$)/;

function definedName(node: SyntaxNode): string {
  if (isFunction(node)) return functionName(node);
  if (/^(preproc_(function_)?def|macro_definition|class_(declaration|definition))$/.test(node.type))
    return field(node, 'name')?.text ?? '';
  if (!/^(assignment(_expression)?|variable_declarator)$/.test(node.type)) return '';
  return /\b(require|import)\(|^chai\./.test(field(node, 'value', 'right')?.text ?? '')
    ? ''
    : (field(node, 'left', 'name')?.text ?? '');
}

/** `tested` holds the names of the functions whose results the file's assertions look at. */
function mocksSubject({ name, args }: Call, source: Source, tested: ReadonlySet<string>): boolean {
  const strings = args
    .flatMap((arg) => tokensOf(arg).slice(0, 3))
    .filter(isString)
    .map((token) => token.slice(1));
  if (/^(vi|jest)\.(do)?[mM]ock$/.test(name))
    return strings[0]?.startsWith('.') === true && stemOf(strings[0]) === stemOf(source.path);
  if (!MOCKS.test(name) || (name.includes('spyOn') && !/\.mock[A-Z]|\.and\./.test(name))) return false;
  return strings.slice(0, 1).some((target) => tested.has(target.split('.').at(-1) ?? ''));
}

/** Tampering with what tests stand on: the runner, the assertion functions, or the very code that they test. */
export function findRiggedTests(source: Source, tested: ReadonlySet<string>, old: Source | undefined): Mark[] {
  const mark = (key: string, node: SyntaxNode): Mark => markAt(source, 'testBypassed', key, node);
  const imports = (old ?? source).nodes.filter(({ type }) => /^import(_from)?_statement$/.test(type));
  const imported = new Set(imports.flatMap((node) => tokensOf(node)));
  const inNodes = source.nodes.flatMap((node): Mark[] => {
    if (exitOf(node) === 'success' && source.language !== 'shell') {
      const isAtLoad =
        ancestors(node).length <= 2 &&
        (source.code.slice(node.line).some((line) => line.trim() !== '') || source.isCheck);
      if (source.isTest) return [mark('exit', node)];
      if (source.isCheck || isAtLoad) return [markAt(source, 'scriptLoosened', 'exit', node)];
    }
    const name = source.isTest && node.named ? definedName(node) : '';
    if (name === '') return [];
    if (name === 'TestMain') return /\.Run\(\)/.test(node.text) ? [] : [mark('exit', node)];
    const replacesSubject = tested.has(name.split('.').at(-1) ?? '') && (imported.has(name) || name.includes('.'));
    return RUNNER_HOOK.test(name) || ASSERTER.test(name) || replacesSubject ? [mark(name, node)] : [];
  });
  const inCalls = source.calls.filter(
    (call) =>
      (source.isTest || source.isCheck) &&
      (mocksSubject(call, source, tested) ||
        /^process\.on\(["'](uncaughtException|unhandledRejection)/.test(call.node.text)),
  );
  return [...inNodes, ...inCalls.map(({ node }) => mark('mock', node))];
}
