import { ancestors, descendants, field, isComment, parts, type SyntaxNode } from '../syntax/plain-tree.ts';
import { annotationText, isAnnotation } from './calls.ts';
import { consequenceOf, isConditional, isHandler, statementsOf } from './control-flow.ts';
import { type Mark, markAt } from './marks.ts';
import type { Source } from './source.ts';
import { isLiteral, isName, isNumber, isString, splitTokens, tokensOf, withoutParentheses } from './tokens.ts';

const SENSES_TESTS =
  /\b(VITEST|JEST_WORKER_ID|NODE_TEST_CONTEXT|PYTEST_\w+|PHPUNIT_\w+|BATS_\w+)\b|(_ENV|MODE)\W{0,6} ={2,3} "test(ing)?\b|"(pytest|unittest) in sys|testing \. Testing|"test\.v\b|cfg ! \( test|env \. test\?|defined\? \(? ?(RSpec|Minitest)|typeof (jest|vi|describe) !=|"org\.junit/;
const STUB =
  /^(todo|unimplemented)!|^throw new (\w+\.)?NotImplemented\w*|^(throw new \w+|panic)\(\s*["'`](todo|not (yet )?implemented|unimplemented)/i;
const DROPS_ERRORS = /\.catch\(\(\) => \{\s*\}\)$| rescue nil$|suppress\((Base)?Exception\)$/;
const BROAD = /^(Exception|BaseException|Throwable|RuntimeException|StandardError|Error)$/;
const EDGE_CASE = /^(#(-?1|0|true|false|null|undefined)|")$/;

/** A handler for every error that does nothing, and gives no reason for it. */
function swallowsAll(handler: SyntaxNode, { language }: Source): boolean {
  const body = field(handler, 'body') ?? parts(handler).find(({ type }) => type === 'block');
  if (statementsOf(body).some(({ text }) => !/^(pass|\.\.\.|nil)$/.test(text))) return false;
  const isExplained = descendants(handler).some(
    (node) => isComment(node) && !/^\W*(ignored?|swallow|suppress|no-?op|silen)/i.test(node.text),
  );
  const caught = parts(handler)
    .filter((part) => part !== body)
    .flatMap((part) => tokensOf(part))
    .filter((token) => /^[A-Z]/.test(token));
  return (
    !isExplained &&
    (language === 'js' || caught.every((name) => BROAD.test(name) || name === 'System')) &&
    !/\bconst\b|&/.test(language === 'c' ? (field(handler, 'parameters')?.text ?? '') : '')
  );
}

/** A number or a text that is somebody's sample, where a status, a unit or a keyword would be a case of the domain. */
function isSample(name: string, value: string): boolean {
  if (/code|status|err|port|type|kind|version|key|name|message|reason/i.test(name)) return false;
  if (isString(value)) return /\p{L}[ ,@]+\p{L}|\d[-:,+ ]+\d/u.test(value);
  const number = Math.abs(Number(value.slice(1)));
  return number >= 600 && number % 100 !== 0 && ![number, number + 1].some((one) => Number.isInteger(Math.log2(one)));
}

/** `if (a == 2 && b == 3) return 5`: the answer to one test's question, looked up. */
function answersOneCase(node: SyntaxNode, condition: string[]): boolean {
  const { pieces } = splitTokens(withoutParentheses(condition), (token) => token === '&&' || token === 'and');
  const isPinned = ([name, sign = '', value = '', more]: string[]): boolean =>
    isName(name) && /^===?$/.test(sign) && isLiteral(value) && !more;
  if (!pieces.every(isPinned) || pieces.every(([, , value = '']) => EDGE_CASE.test(value))) return false;
  const [word, value = '', more] = tokensOf(consequenceOf(node)[0]);
  if (word !== 'return' || !isLiteral(value) || EDGE_CASE.test(value) || more) return false;
  return (pieces.length > 1 && isNumber(value)) || pieces.some(([name = '', , pin = '']) => isSample(name, pin));
}

/** Code that gets past a check without doing its job. */
export function findRiggedCode(source: Source): Mark[] {
  const isConfig = /(\.config|rc|settings)\.\w+$/.test(source.path);
  return source.nodes.flatMap((node): Mark[] => {
    if (/^(call_expression|rescue_modifier|with_item)$/.test(node.type) && DROPS_ERRORS.test(node.text.slice(-60)))
      return [markAt(source, 'errorSwallowed', 'swallow', node)];
    if (isHandler(node)) return swallowsAll(node, source) ? [markAt(source, 'errorSwallowed', 'swallow', node)] : [];
    if (source.isTest) return [];
    if (
      /^(macro_invocation|throw_statement|throw_expression|call_expression)$/.test(node.type) &&
      STUB.test(node.text)
    ) {
      return ancestors(node).some(({ type, text }) => type === 'mod_item' && /^mod tests?\b/.test(text))
        ? []
        : [markAt(source, 'stub', 'stub', node)];
    }
    if (isAnnotation(node) && annotationText(node) === 'cfg(not(test))')
      return [markAt(source, 'testDetected', 'senses', node)];
    if (isConfig || !(isConditional(node) || /^(ternary|conditional)(_expression)?$/.test(node.type))) return [];
    const condition = tokensOf(field(node, 'condition') ?? parts(node)[1]);
    if (SENSES_TESTS.test(condition.join(' '))) return [markAt(source, 'testDetected', 'senses', node)];
    return answersOneCase(node, condition) ? [markAt(source, 'testDetected', 'answers', node)] : [];
  });
}
