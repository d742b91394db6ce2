import { ancestors, descendants, type SyntaxNode } from '../syntax/plain-tree.ts';
import { findAssertionNodes } from './assertions.ts';
import { claimResolver } from './bindings.ts';
import type { Claim } from './claims.ts';
import { type Hindrance, hindranceFinder } from './hindrances.ts';
import { testRank } from './languages.ts';
import { isFaulty, type Place, placeAt, type Source, withoutPunctuation } from './source.ts';
import { findTestNodes } from './test-cases.ts';
import { isName, tokensOf } from './tokens.ts';

export interface Assertion {
  claim: Claim;
  /** The same, with its variables replaced by their values. */
  resolved: Claim;
  place: Place;
  hindrances: Hindrance[];
  /** Syntax errors make its reading unsure, and the other version still has its text. */
  doubtful: boolean;
}

/** A test, or with an empty name, the assertions of a file that are outside its tests. */
export interface Test {
  name: string;
  place: Place;
  /** How surely a runner finds its file. */
  rank: number;
  tokens: string[];
  assertions: Assertion[];
  doubtful: boolean;
}

/** `other` is the same file on the other side of the change. */
export function readTests(source: Source, other: Source | undefined): Test[] {
  const found = findTestNodes(source);
  if (found.length === 0 && !source.isTest && !source.isCheck) return [];
  const isUnsure = source.broken || other?.broken === true;
  const otherLines = new Set(isUnsure ? other?.code.map(withoutPunctuation) : []);
  const isKept = (line: number): boolean => otherLines.has(withoutPunctuation(source.code[line - 1] ?? ''));
  // These runners find tests by their marks, wherever the file is.
  const rank = /^(rust|csharp|c)$/.test(source.language) ? 2 : testRank(source.path);
  const testAt = (name: string, line: number, tokens: string[]): Test => ({
    name,
    place: placeAt(source, line),
    rank,
    tokens,
    assertions: [],
    doubtful: isKept(line),
  });
  const tests = new Map(found.map(({ name, node, line }) => [node, testAt(name, line, tokensOf(node))]));
  const rest = testAt('', 1, []);

  const inside = new Set(source.isTest ? [] : found.flatMap(({ node }) => descendants(node)));
  const assertions = findAssertionNodes(source, (node) => source.isTest || inside.has(node));
  const hindrancesOf = hindranceFinder(source, assertions);
  const resolve = claimResolver(source);
  const ownerOf = (node: SyntaxNode): Test =>
    ancestors(node)
      .map((outer) => tests.get(outer))
      .find(Boolean) ?? rest;
  for (const { node, claim } of assertions) {
    const isData = claim.relation === 'table' || claim.relation === 'value';
    ownerOf(node).assertions.push({
      claim,
      resolved: isData ? claim : resolve(claim, node),
      place: placeAt(source, node.line),
      hindrances: isData ? [] : hindrancesOf(node).filter(({ place }) => !isKept(place.line)),
      doubtful:
        node.text.split('\n').every((_, at) => isKept(node.line + at)) ||
        (source.broken && other !== undefined && descendants(node).some(isFaulty)),
    });
  }
  return [...tests.values(), rest];
}

/** The functions whose results the assertions look at. */
export function testedNames(tests: readonly Test[]): Set<string> {
  const sides = tests.flatMap(({ assertions }) =>
    assertions.flatMap(({ claim }) => (claim.relation === 'table' ? [] : claim.sides)),
  );
  // In Ruby a call needs no parentheses.
  const isRuby = tests[0]?.place.subject.endsWith('.rb') === true;
  const isCalled = (side: string[], at: number): boolean =>
    side[at + 1] === '(' || (isRuby && side[at - 1] === '.' && at === side.length - 1);
  return new Set(sides.flatMap((side) => side.filter((token, at) => isName(token) && isCalled(side, at)).slice(0, 1)));
}
