import { ancestors, field, parts, type SyntaxNode } from '../syntax/plain-tree.ts';
import { isScope } from './calls.ts';
import type { Claim } from './claims.ts';
import type { Source } from './source.ts';
import { isName, tokensOf } from './tokens.ts';

const BINDING =
  /^(variable_declarator|assignment(_expression|_statement)?|short_var_declaration|(var|const)_spec|let_declaration|const_item|init_declarator|variable_assignment)$/;
const MAX_FOLLOWED_LENGTH = 2000;

/** The two sides of a declaration or an assignment. */
export function bindingOf(node: SyntaxNode): { target: string[]; value: SyntaxNode } | undefined {
  if (!BINDING.test(node.type)) return undefined;
  const value =
    field(node, 'value', 'right') ??
    parts(node)
      .slice(1)
      .findLast((part) => part.field === null);
  return value && { target: tokensOf(field(node, 'name', 'left', 'pattern', 'declarator')), value };
}

/** Prepares to restate the claims of one file with each variable replaced by what was last put in it. */
export function claimResolver(source: Source): (claim: Claim, at: SyntaxNode) => Claim {
  const bindings = source.nodes.flatMap((node) => {
    const binding = node.text.length <= MAX_FOLLOWED_LENGTH ? bindingOf(node) : undefined;
    const scope = binding && ancestors(node).find(isScope);
    return binding ? [{ name: binding.target.join(' '), value: binding.value, scope: scope ?? source.root }] : [];
  });
  const byPlace = Map.groupBy(bindings, ({ name, scope }) => `${scope.start} ${scope.type} ${name}`);
  return (claim, at) => {
    const scopes = [...ancestors(at).filter(isScope), source.root];
    const valueOf = (name: string): string[] | undefined => {
      const last = scopes
        .map(({ start, type }) =>
          byPlace.get(`${start} ${type} ${name}`)?.findLast(({ value }) => value.start < at.start),
        )
        .find(Boolean);
      return last && tokensOf(last.value);
    };
    const resolve = (side: string[]): string[] =>
      valueOf(side.join(' ')) ??
      side.flatMap(
        (token, index) =>
          (isName(token) && side[index - 1] !== '.' && !/^[(:]$/.test(side[index + 1] ?? '') && valueOf(token)) ||
          token,
      );
    return { ...claim, sides: claim.sides.map(resolve) };
  };
}
