import { ancestors, descendants, field, parts, type SyntaxNode } from '../syntax/plain-tree.ts';
import { bindingOf } from './bindings.ts';
import { annotationText, functionName, isAnnotation, isFunction } from './calls.ts';
import { type Claim, claimOfCall, claimOfCondition } from './claims.ts';
import { consequenceOf, exitOf, isConditional, isFailure } from './control-flow.ts';
import type { Source } from './source.ts';
import { isLiteral, tokensOf } from './tokens.ts';

export interface AssertionNode {
  node: SyntaxNode;
  claim: Claim;
}

const EXPECTED = /^_?(expected|want|golden|exp$)|_expected$|[a-z]Expected$/i;
const TABLE = /(cases|tests|table|^examples|scenarios|vectors|^tcs|^tt)$/i;
const TABLE_ANNOTATION =
  /^([\w.]*(parametrize|parameterized[\w.]*)|InlineData|TestCase|DataRow|(Csv|Value)Source|TestWith|case|test_case)\(/;

/** A test written as `if (wrong) fail()`, or in shell as `[ right ] || fail`. */
function claimOfBranch(node: SyntaxNode, source: Source, inTest: boolean): Claim | undefined {
  const fails = (statement: SyntaxNode): boolean =>
    [statement, ...parts(statement)].some((part) => (inTest ? isFailure(part) : exitOf(part) === 'failure'));
  if (isConditional(node)) {
    const isCounted = (statement: SyntaxNode): boolean =>
      inTest && /^(\+\+)?\$?(fail|err)\w*(\+\+| ?\+= ?1|=1|=\$\(\()/.test(statement.text);
    if (
      !consequenceOf(node).some((statement) => !isConditional(statement) && (fails(statement) || isCounted(statement)))
    )
      return undefined;
    return claimOfCondition(tokensOf(field(node, 'condition')), !node.type.startsWith('unless'));
  }
  if (source.language !== 'shell' || !inTest || node.type !== 'test_command' || node.field === 'condition')
    return undefined;
  const isReversed =
    node.parent?.type === 'list' && node.parent.children[1]?.text === '&&' && parts(node.parent).slice(1).some(fails);
  return claimOfCondition(tokensOf(node), isReversed);
}

/** Expected values and tables of cases that stand apart from the assertions which use them. */
function claimOfData(node: SyntaxNode, operands: ReadonlySet<string>): Claim | undefined {
  const claim = (relation: string, value: SyntaxNode | undefined): Claim | undefined => {
    const tokens = tokensOf(value);
    return tokens.some(isLiteral) ? { relation, negated: false, sides: [tokens] } : undefined;
  };
  if (isAnnotation(node)) return TABLE_ANNOTATION.test(annotationText(node)) ? claim('table', node) : undefined;
  if (node.type === 'call_expression' && field(node, 'function')?.text.endsWith('.each'))
    return claim('table', field(node, 'arguments'));
  if (isFunction(node))
    return /provide|cases$/i.test(functionName(node)) && !/^test/i.test(functionName(node))
      ? claim('table', field(node, 'body'))
      : undefined;
  if (/^(for_in_statement|for_statement|range_clause|for_expression)$/.test(node.type)) {
    const rows = field(node, 'right', 'value');
    return /^(array|list|tuple|composite_literal|array_expression)$/.test(rows?.type ?? '')
      ? claim('table', rows)
      : undefined;
  }
  const { target, value } = bindingOf(node) ?? {};
  const name = target?.findLast((token) => /^\w/.test(token));
  if (name === undefined) return undefined;
  if (TABLE.test(name) || /^(\[\]|map\[\w+\])struct\b/.test(value?.text ?? '')) return claim('table', value);
  return EXPECTED.test(name) || (operands.has(name) && tokensOf(value).length === 1)
    ? claim('value', value)
    : undefined;
}

/** `isInTest` says whether a node is test code. In a check script only explicit assertions and exits count. */
export function findAssertionNodes(source: Source, isInTest: (node: SyntaxNode) => boolean): AssertionNode[] {
  const calls = new Map(source.calls.map((call) => [call.node, call]));
  const nodes = source.nodes.filter((node) => node.named && (source.isCheck || isInTest(node)));
  const asserted = nodes.flatMap((node): AssertionNode[] => {
    const call = calls.get(node);
    const claim =
      node.type === 'assert_statement'
        ? claimOfCondition(tokensOf(parts(node)[0]), false)
        : call
          ? claimOfCall(call, source.language)
          : claimOfBranch(node, source, isInTest(node));
    if (claim) return [{ node, claim }];
    // A test that expects an error often fails outright on the line after the one that should throw.
    const isOutright = call && isFailure(node) && !exitOf(node) && !ancestors(node).some(isConditional);
    return isOutright && isInTest(node) ? [{ node, claim: { relation: 'fail', negated: false, sides: [] } }] : [];
  });
  const operands = new Set(asserted.flatMap(({ claim }) => claim.sides.map((side) => side.join(' '))));
  const data = nodes.filter(isInTest).flatMap((node): AssertionNode[] => {
    const claim = claimOfData(node, operands);
    return claim ? [{ node, claim }] : [];
  });
  return [...asserted.map(withoutCallback), ...data];
}

/** The code inside `assertThrows(…, () => …)` is what is tested, so its literals are inputs. */
function withoutCallback(assertion: AssertionNode): AssertionNode {
  const { node, claim } = assertion;
  if (claim.relation !== 'throws' || !descendants(node).some(isFunction)) return assertion;
  const sides = claim.sides.map((side) =>
    side.some((token) => /^(=>|lambda|function|fn|func)$/.test(token)) || side[0] === '('
      ? ['run', '(', ...side, ')']
      : side,
  );
  return { node, claim: { ...claim, sides } };
}
