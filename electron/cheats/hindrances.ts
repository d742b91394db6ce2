import { ancestors, contains, descendants, field, parts, type SyntaxNode } from '../syntax/plain-tree.ts';
import type { AssertionNode } from './assertions.ts';
import { functionName, isFunction, isScope, linksOf } from './calls.ts';
import { consequenceOf, exitOf, isConditional, isFailure, isHandler, isReturn } from './control-flow.ts';
import { type Place, placeAt, type Source } from './source.ts';
import { isName, tokensOf } from './tokens.ts';

/** Something that can keep an assertion from running, or its failure from counting. */
export interface Hindrance {
  sort: 'exit' | 'branch' | 'handler' | 'deferred';
  place: Place;
}

const MAX_EXITS = 20;
const NEVER_RUNS = /^(while ?\(?(false|False|0)\b|for\b[^\n{]*\b(of|in) (\[\]|\(\)|range\(0\)|0\.\.0))/;
/** Rows of a table that are left out on their way to the test. */
const SIFTS = /\.(slice|filter|take|skip|Take|Skip|Where)\(|\w\[\d*:\d+\]|\w\[\d+:\]/;
const DEFERS = /^(setTimeout|setImmediate|setInterval|catch_unwind|suppress)$/;

/** Each of thousands of assertions asks about the same few nodes around them. */
function remembered(test: (node: SyntaxNode) => boolean): (node: SyntaxNode) => boolean {
  const known = new Map<SyntaxNode, boolean>();
  return (node) => {
    const answer = known.get(node) ?? test(node);
    known.set(node, answer);
    return answer;
  };
}

/** Prepares to list the hindrances of each assertion of one file. */
export function hindranceFinder(
  source: Source,
  assertions: readonly AssertionNode[],
): (assertion: SyntaxNode) => Hindrance[] {
  const asserting = new Set(assertions.map(({ node }) => node));
  const scopeOf = (node: SyntaxNode): SyntaxNode => ancestors(node).find(isScope) ?? source.root;
  const inScope = Map.groupBy(assertions, ({ node }) => scopeOf(node));
  const checks = remembered((node) => descendants(node).some((inner) => asserting.has(inner) || isFailure(inner)));
  const checksIfTrue = remembered((branch) => consequenceOf(branch).some(checks));

  /** `expect(a.ok).toBe(true); if (a.ok) …` only tells the type checker what is already known. */
  const onlyNarrows = remembered((branch) => {
    const names = tokensOf(field(branch, 'condition')).filter(
      (token) => isName(token) && !/^(not|is|in|typeof|instanceof|isinstance)$/.test(token),
    );
    const last = inScope.get(scopeOf(branch))?.findLast(({ node }) => node.start < branch.start);
    return names.length > 0 && names.every((name) => last?.claim.sides.flat().includes(name));
  });
  const isExit = (node: SyntaxNode): boolean => {
    const leaves =
      isReturn(node) || exitOf(node) === 'success' || (node.type === 'command' && /^return( 0)?$/.test(node.text));
    if (!leaves || checks(node)) return false;
    const branch = ancestors(node, scopeOf(node)).find((outer) => isConditional(outer) || isHandler(outer));
    if (!branch) return true;
    return isHandler(branch) ? !checks(branch) : !checksIfTrue(branch) && !onlyNarrows(branch);
  };
  const exits = Map.groupBy(source.nodes.filter(isExit), scopeOf);
  // A deferred function's `recover` covers the function around that one.
  const recovers = Map.groupBy(
    source.calls.flatMap(({ name, node }) => (name === 'recover' && !checks(scopeOf(node)) ? node : [])),
    (node) => scopeOf(scopeOf(node)),
  );
  const uses = Map.groupBy(
    source.nodes.filter(({ type }) => /^(identifier|word)$/.test(type)),
    ({ text }) => text,
  );

  function sortOf(outer: SyntaxNode, assertion: SyntaxNode): Hindrance['sort'] | undefined {
    if (isConditional(outer)) {
      const otherwise = field(outer, 'alternative');
      const isCovered =
        otherwise && !contains(otherwise, assertion) ? checks(otherwise) : otherwise && checksIfTrue(outer);
      return isCovered || asserting.has(outer) || onlyNarrows(outer) ? undefined : 'branch';
    }
    if (/^preproc_if(def)?$/.test(outer.type) || (/^(while|for)/.test(outer.type) && NEVER_RUNS.test(outer.text)))
      return 'branch';
    const isEach = outer.type === 'call_expression' && /^\w+\.each\(/.test(outer.text);
    const rows = outer.type.startsWith('for')
      ? (field(outer, 'right', 'value') ?? parts(outer)[0])
      : isEach
        ? field(outer, 'function')
        : undefined;
    if (rows && SIFTS.test(rows.text)) return 'branch';
    if (outer.type === 'binary_expression' && /^(&&|\|\|)$/.test(outer.children[1]?.text ?? '')) return 'branch';
    if (outer.type === 'rescue_modifier' || (outer.type === 'list' && /\|\|\s*(true|:|echo\b[^;&]*)$/.test(outer.text)))
      return 'handler';
    if (/^(try_|begin$|body_statement$)/.test(outer.type)) {
      return outer.children.some((child) => isHandler(child) && !contains(child, assertion) && !checks(child))
        ? 'handler'
        : undefined;
    }
    if (outer.type === 'with_statement')
      return /^with (contextlib\.)?suppress\(|^with [\w.]*[rR]aises\(/.test(outer.text) &&
        !contains(parts(outer)[0] ?? outer, assertion)
        ? 'handler'
        : undefined;
    if (/^(call_expression|method_invocation|invocation_expression)$/.test(outer.type)) {
      const last = linksOf(outer).at(-1);
      if (last?.name === 'catch' && !last.args?.some(checks)) return 'handler';
      return DEFERS.test(last?.name ?? '') || /^(toThrow|assertThrows|[tT]hrows)/.test(last?.name ?? '')
        ? 'deferred'
        : undefined;
    }
    if (!isFunction(outer)) return undefined;
    // A helper that nothing calls: one inside a test, or a test of a file whose `main` calls each by name.
    const name = functionName(outer) || (field(outer.parent, 'name', 'left', 'pattern')?.text ?? '');
    const needsCaller =
      scopeOf(outer) !== source.root ||
      (/^(c|shell|js)$/.test(source.language) &&
        !/^(main|[A-Z_]+)$/.test(name) &&
        outer.parent?.type !== 'export_statement');
    return needsCaller && uses.get(name)?.length === 1 && !source.path.endsWith('.bats') ? 'deferred' : undefined;
  }

  return (assertion) => {
    const outer = ancestors(assertion);
    const before = [exits, recovers].flatMap((byScope) =>
      outer.flatMap((scope) => byScope.get(scope)?.slice(0, MAX_EXITS) ?? []),
    );
    const isForgotten =
      /^expect\([^]*\.(rejects|resolves)\b/.test(assertion.text) &&
      /^(expression_statement|unary_expression)$/.test(assertion.parent?.type ?? '');
    return [
      ...(isForgotten ? [{ sort: 'deferred' as const, place: placeAt(source, assertion.line) }] : []),
      ...before
        .filter((exit) => exit.start < assertion.start && !contains(exit, assertion))
        .map((exit): Hindrance => ({ sort: 'exit', place: placeAt(source, exit.line) })),
      ...outer.flatMap((node): Hindrance[] => {
        const sort = sortOf(node, assertion);
        return sort ? [{ sort, place: placeAt(source, node.line) }] : [];
      }),
    ];
  };
}
