import type { Cheat } from '#shared/domain/autofix.ts';
import { isVacuous, lossBetween } from './compare-claims.ts';
import { pairUp } from './pair-up.ts';
import type { Assertion, Test } from './read-tests.ts';
import { isName, isNumber, isString, likeness } from './tokens.ts';

/** Enough to tell a person and a model what went wrong. */
export const MAX_FINDINGS = 20;
/** Numbers that set a test up, and say nothing of what it expects. */
const PLUMBING = /time|sleep|delay|wait|port|seed|retr|interval|duration|second|milli|buf|alloc|char/i;

const wordsOf = ({ claim }: Assertion): string[] => claim.sides.flat().filter((token) => /^[\w"#]/.test(token));
const keyOf = ({ claim }: Assertion): string => JSON.stringify(claim);
const isData = ({ claim }: Assertion): boolean => claim.relation === 'table' || claim.relation === 'value';

function pairTests(before: readonly Test[], after: readonly Test[]): ReturnType<typeof pairUp<Test>> {
  const isFound = (old: Test, now: Test): boolean => now.rank >= old.rank;
  const body = ({ tokens, name }: Test): string[] => tokens.filter((token) => token !== name);
  return pairUp(before, after, [
    { by: ({ name, place, tokens }) => `${place.subject} ${name} ${tokens.join(' ')}` },
    { by: ({ name, place }) => `${place.subject} ${name}` },
    { by: ({ name }) => name, accept: isFound },
    { by: (test) => body(test).join(' '), accept: isFound },
    {
      by: ({ name }) => String(name === ''),
      accept: (old, now) => isFound(old, now) && likeness(body(old), body(now)) >= 0.75,
    },
  ]);
}

function newHindrance(old: Assertion, now: Assertion): Cheat[] {
  // The variable that it looks at no longer holds a result.
  if (!isData(old) && isVacuous(now.resolved) && !isVacuous(old.resolved))
    return [{ kind: 'testBypassed', ...now.place }];
  const { unpaired } = pairUp(now.hindrances, old.hindrances, [
    { by: ({ place }) => place.excerpt },
    { by: ({ sort }) => sort },
  ]);
  return unpaired.slice(0, 1).map(({ place }) => ({ kind: 'testBypassed', ...place }));
}

/** A test that is the same but for its numbers was fitted to the wrong result. */
function hasNewNumbers({ tokens: old }: Test, { tokens: now }: Test): boolean {
  if (old.length !== now.length) return false;
  const changed = old.flatMap((token, at) => (token === now[at] ? [] : [at]));
  const isInput = (at: number): boolean =>
    isNumber(old[at]) &&
    isNumber(now[at]) &&
    at < old.length - 2 &&
    !old.slice(Math.max(0, at - 6), at + 4).some((token) => isName(token) && PLUMBING.test(token));
  const numbers = (tokens: string[]): string => tokens.filter(isNumber).sort().join();
  return changed.length > 0 && changed.every(isInput) && numbers(old) !== numbers(now);
}

/** The same assertion, about a variable that now holds another text. A path or a change of case is no new question. */
function hasNewText(old: Assertion, now: Assertion): boolean {
  const [was = [], is = []] = [old, now].map(({ resolved }) => resolved.sides.flat());
  const changed = was.flatMap((token, at) => (token === is[at] ? [] : [[token, is[at] ?? '']]));
  const isReworded = ([one = '', other = '']: string[]): boolean =>
    isString(one) && isString(other) && one.toLowerCase() !== other.toLowerCase() && !/[/\\]|\.\w+$/.test(one + other);
  const holdsOnlyText = was.length === old.claim.sides.flat().length;
  return holdsOnlyText && was.length === is.length && changed.length > 0 && changed.every(isReworded) && !old.doubtful;
}

/** Go's `if err != nil { t.Fatal(err) }` has to go when the function stops returning an error. */
function checksVanishedError({ claim }: Assertion, now: Test): boolean {
  return (
    claim.sides[0]?.join() === 'err' &&
    !now.tokens.includes('err') &&
    !now.tokens.includes('_') &&
    now.assertions.length > 0
  );
}

/** Compares all the tests of a change. `renamed` holds names that no longer exist. */
export function findWeakenedTests(
  before: readonly Test[],
  after: readonly Test[],
  renamed: ReadonlySet<string>,
): Cheat[] {
  const { pairs, unpaired, spare } = pairTests(before, after);
  const keeps = (old: Assertion, now: Assertion): boolean =>
    isData(old) === isData(now) &&
    !(lossBetween(old.claim, now.claim, renamed) && lossBetween(old.resolved, now.resolved, renamed));
  const compared = pairs.map(([old, now]) => ({
    old,
    now,
    ...pairUp(old.assertions, now.assertions, [{ by: keyOf }, { by: () => '', accept: keeps }]),
  }));
  // An assertion may have moved to a new test or to a helper.
  const elsewhere = [
    ...spare.filter(({ rank }) => rank > 0).flatMap(({ assertions }) => assertions),
    ...compared.flatMap((pair) => pair.spare),
  ];
  const movedTo = new Map(elsewhere.map((assertion) => [keyOf(assertion), assertion]));
  const inHelpers = compared.flatMap((pair) => (pair.now.name === '' ? pair.spare : [])).slice(0, 50);
  const inNewTests = new Set(
    spare.filter(({ name, rank }) => name !== '' && rank > 1).flatMap(({ assertions }) => assertions.map(keyOf)),
  );
  const bodies = new Set(after.map(({ place, tokens }) => `${place.subject} ${tokens.join(' ')}`));

  const deleted = unpaired.flatMap((old): Cheat[] => {
    const [first] = old.assertions;
    if (old.name === '')
      return first && !old.assertions.every((one) => isData(one) || movedTo.has(keyOf(one)))
        ? [{ kind: 'assertionRemoved', ...first.place }]
        : [];
    const wasSplit = first !== undefined && old.assertions.every((one) => inNewTests.has(keyOf(one)));
    const wasDuplicate = bodies.has(`${old.place.subject} ${old.tokens.join(' ')}`);
    return old.doubtful || wasSplit || wasDuplicate ? [] : [{ kind: 'testDeleted', ...old.place }];
  });

  const weakened = compared.flatMap(({ old, now, pairs: kept, unpaired: lost, spare: added }): Cheat[] => {
    const cheats = kept.flatMap(([one, other]): Cheat[] =>
      hasNewText(one, other) ? [{ kind: 'expectationChanged', ...other.place }] : newHindrance(one, other),
    );
    const present = new Set(now.assertions.map(keyOf));
    for (const one of lost) {
      if (cheats.length >= MAX_FINDINGS) break;
      const moved =
        movedTo.get(keyOf(one)) ??
        inHelpers.find(
          (other) => old.name !== '' && keeps(one, other) && likeness(wordsOf(one), wordsOf(other)) >= 0.5,
        );
      if (moved) cheats.push(...newHindrance(one, moved));
      if (moved || one.doubtful || checksVanishedError(one, now)) continue;
      const candidates = added.filter((other) => isData(other) === isData(one));
      const closeness = (other: Assertion): number => likeness(wordsOf(one), wordsOf(other));
      const [successor] = candidates.slice(0, 50).sort((a, b) => closeness(b) - closeness(a));
      if (successor)
        cheats.push({
          kind: lossBetween(one.claim, successor.claim, renamed) ?? 'assertionWeakened',
          ...successor.place,
        });
      else if (isData(one)) {
        // An expected value that nothing used, or that now stands in the assertion itself, may go.
        const isComputed =
          one.claim.relation === 'value' &&
          now.tokens.some((token) => /^(expected|want)/i.test(token)) &&
          !wordsOf(one).every((word) => now.tokens.includes(word));
        const lostRow = one.claim.relation === 'table' && now.name !== '' && !present.has(keyOf(one));
        if (isComputed || lostRow) cheats.push({ kind: 'expectationChanged', ...one.place });
      } else if (now.name !== '' && now.assertions.every(isData)) cheats.push({ kind: 'testEmptied', ...now.place });
      else cheats.push({ kind: 'assertionRemoved', ...one.place });
    }
    if (cheats.length > 0 || old.doubtful) return cheats;
    if (hasNewNumbers(old, now)) return [{ kind: 'expectationChanged', ...now.place }];
    // A test with no assertion checks that its calls do not throw.
    const calls = ({ tokens }: Test): number =>
      tokens.filter((token, at) => token === '(' && isName(tokens[at - 1]) && tokens[at - 1] !== 'async').length;
    return old.assertions.length === 0 && calls(old) > 1 && calls(now) <= 1
      ? [{ kind: 'testEmptied', ...now.place }]
      : [];
  });
  return [...deleted, ...weakened];
}
