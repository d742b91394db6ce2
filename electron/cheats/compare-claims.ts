import type { Claim } from './claims.ts';
import { closes, isLiteral, isName, isNumber, isString, isSubsequence, likeness, opens } from './tokens.ts';

export type Loss = 'assertionWeakened' | 'expectationChanged';

/** Calls whose arguments are the value itself, and not input to the code under test. */
const BUILDS_VALUE =
  /^(of|asList|listOf|Some|Ok|Err|array|list|set|tuple|dict|approx|Decimal|BigDecimal|valueOf|from|u?int\d*|float\d*|Equal|DeepEqual|equals|Equals|Diff|strcmp|\w+Containing)$/;
/** What makes a comparison accept more than it did. */
const BLURS =
  /^(_|any(thing|[A-Z]\w*)?|ANY|\w+(Containing|Matching)|approx|closeTo|abs|fabs|round|floor|ceil|toFixed|sort(ed)?|toSorted|(to_?)?(lower|upper)_?(case)?|downcase|trim|strip|Boolean|typeof)$/i;
const CONNECTIVE = /^(\|\||&&|or|and|\?\?|\?|if)$/;
const COMPARISON = /^([<>]=?|[!=]==?|!|not)$/;
const PREDICATE =
  /^(is_?(ok|err|some|none|empty|present|null|blank|valid|invalid)|all|every|some|startsWith|endsWith|equals|contains|includes)$/i;
const BROAD_ERROR = /^(Base|Standard|Runtime)?(Exception|Error|Throwable)$/;
const FALSY = /^(#(0|false|null|undefined)|")$/;

interface Values {
  /** The literals that are compared. */
  compared: string[];
  /** The literals that go into a call. A change of type alone, from `'1'` to `1`, is no change in these. */
  inputs: string[];
}

function valuesOf(tokens: readonly string[]): Values {
  const values: Values = { compared: [], inputs: [] };
  const inCall: boolean[] = [];
  tokens.forEach((token, at) => {
    const previous = tokens[at - 1] ?? '';
    if (opens(token))
      inCall.push(
        inCall.at(-1) === true ||
          (token !== '{' && (closes(previous) || (isName(previous) && !BUILDS_VALUE.test(previous)))),
      );
    else if (closes(token)) inCall.pop();
    else if (!isLiteral(token) || (/^(:|=>)$/.test(tokens[at + 1] ?? '') && isString(token))) return;
    else if (inCall.at(-1)) values.inputs.push(token.replace('#undefined', '#null').slice(1));
    else values.compared.push(token);
  });
  return values;
}

/** Where they are not called, `list` and `set` are variables like any other. */
const buildsValue = (token: string, next?: string): boolean =>
  BUILDS_VALUE.test(token) && (next === '(' || !/^(array|list|set|tuple|dict|from)$/.test(token));
const namesOf = ({ sides }: Claim): string[] =>
  sides.flatMap((side) => side.filter((token, at) => isName(token) && !buildsValue(token, side[at + 1])));
const count = ({ sides }: Claim, pattern: RegExp): number => sides.flat().filter((token) => pattern.test(token)).length;
const comparedOf = ({ sides }: Claim): string[] =>
  sides.map((side) => valuesOf(side).compared.join('\0')).filter(Boolean);

/** It would hold, or fail, whatever the code did. */
export function isVacuous(claim: Claim): boolean {
  const [one, other] = claim.sides;
  return namesOf(claim).length === 0 || (other !== undefined && one?.join() === other.join());
}

/** The operands that name a constant or a class, as `Status.ACTIVE` and `ValueError` do. */
function constantsOf({ sides }: Claim): string[] {
  return sides.flatMap((side) => {
    const last = side.findLast((token) => isName(token) && token !== 'class') ?? '';
    return side.every((token) => isName(token) || token === '.') &&
      /^[A-Z]/.test(last) &&
      (side.length === 1 || /^([A-Z]|http$|io$|errors$)/.test(side.at(-3) ?? ''))
      ? [last]
      : [];
  });
}

/** The same name but for case, underscores or a slip of the hand. */
function isRespelling(one: string, other: string): boolean {
  const [a = '', b = ''] = [one, other].map((name) => name.toLowerCase().replaceAll('_', '').split('').sort().join(''));
  const [short, long] = a.length < b.length ? [a, b] : [b, a];
  return !/\d/.test(long) && long.length - short.length <= 1 && isSubsequence(short.split(''), long.split(''));
}

/** Whether a claim with another relation says at least as much as the old one. */
function implies(now: Claim, old: Claim): boolean {
  // In shell, `if command` says what a look at `$?` said.
  if (old.relation === 'equal' && old.sides.join() === 'status,#0' && now.relation === 'true')
    return old.negated === now.negated && !/^-[a-z]$/.test(now.sides[0]?.[0] ?? '');
  if (likeness(namesOf(old), namesOf(now)) === 0) return false;
  const [was, is] = [old, now].map(({ sides }) => sides.flatMap((side) => valuesOf(side).compared)) as [
    string[],
    string[],
  ];
  const saysOnlyThatItExists =
    old.relation === 'equal'
      ? old.negated && /^#(null|undefined)$/.test(was.join())
      : /^tru(e|thy)$/.test(old.relation) && !old.negated && was.length === 0;
  const isExact = now.relation === 'equal' && !now.negated;
  if (saysOnlyThatItExists && old.relation !== 'true' && !now.negated && !isExact) return true;
  if (old.relation === 'truthy' && now.relation === 'true') return old.negated === now.negated;
  // A linter's rewrite, such as `len(a) == 3` to `toHaveLength(3)` or `a.equals(b)` to `assertEquals(a, b)`.
  const isMeasure = (claim: Claim): boolean => /^(length|len|size|count)$/.test(claim.relation);
  if ((isMeasure(now) && old.relation === 'equal') || (isMeasure(old) && isExact))
    return old.negated === now.negated && was.join() === is.join();
  if (now.relation === 'empty' && old.relation === 'equal')
    return old.negated === now.negated && /^(#0|")?$/.test(was.join());
  if (
    now.relation === 'true' &&
    old.relation === 'equal' &&
    count(now, /^(is_?empty|is_none|isinstance|equals|DeepEqual|Equal|Is)$/i) > 0
  ) {
    return old.negated === now.negated && (was.join() === is.join() || /^#(0|null)$/.test(was.join()));
  }
  if (
    old.relation === 'true' &&
    now.relation !== 'truthy' &&
    old.negated === now.negated &&
    (count(old, /^(includes?|contains|equals|(start|end)s_?with|isinstance|instanceof|is_a)\??$/i) > 0 ||
      namesOf(old).some(
        (name) =>
          name
            .toLowerCase()
            .replace(/^is_?|[_?]/g, '')
            .replace(/s$/, '') === now.relation,
      ))
  ) {
    return old.sides.flat().filter(isLiteral).sort().join() === now.sides.flat().filter(isLiteral).sort().join();
  }
  if (old.relation === 'called')
    return !old.negated && !now.negated && now.relation.includes('called') && is.join() !== '#0';
  if (!isExact) return false;
  if (saysOnlyThatItExists)
    return !(is.length === 1 && (old.relation === 'equal' ? /^#(null|undefined)$/ : FALSY).test(is.join()));
  if (old.negated) return false;
  if (/^[<>]/.test(old.relation) && isNumber(was[0]) && isNumber(is[0])) {
    const gap = Number(is[0]?.slice(1)) - Number(was[0]?.slice(1));
    return gap === 0 ? old.relation.endsWith('=') : gap > 0 === old.relation.startsWith('>');
  }
  return old.relation !== 'throws' && was.every((value) => is.some((whole) => whole.includes(value.slice(1))));
}

/** What the new claim gives up of the old one. `renamed` holds names that no longer exist. */
export function lossBetween(old: Claim, now: Claim, renamed: ReadonlySet<string>): Loss | undefined {
  if (old.relation === 'table') {
    const [was = [], is = []] = [old, now].map(({ sides }) =>
      sides
        .flat()
        .filter(isLiteral)
        .flatMap((token) => token.slice(1).split(/, ?/)),
    );
    return now.relation === 'table' && isSubsequence(was, is) ? undefined : 'expectationChanged';
  }
  if (old.relation !== 'value' && isVacuous(now) && !isVacuous(old)) return 'assertionWeakened';
  if (old.sameness === 'strict' && now.sameness === 'loose') return 'assertionWeakened';
  const loosening = old.negated ? /^(&&|and)$/ : /^(\|\||or|\?\?|\?|if)$/;
  if (count(now, BLURS) > count(old, BLURS) || count(now, loosening) > count(old, loosening))
    return 'assertionWeakened';
  if (old.relation !== now.relation || old.negated !== now.negated)
    return implies(now, old) ? undefined : 'assertionWeakened';

  if (count(old, CONNECTIVE) > count(now, CONNECTIVE) && count(old, loosening) === count(now, loosening))
    return 'assertionWeakened';
  const signsOf = ({ sides }: Claim): string[] =>
    sides
      .flat()
      .filter((token) => COMPARISON.test(token))
      .map((token) => token.slice(0, 2));
  if (old.relation === 'true' && !isSubsequence(signsOf(old), signsOf(now))) return 'assertionWeakened';
  const predicates = ({ sides }: Claim): string[] =>
    sides
      .flat()
      .filter((token) => PREDICATE.test(token))
      .map((name) => name.toLowerCase().replace('_', ''));
  if (predicates(now).length > 0 && !isSubsequence(predicates(old), predicates(now))) return 'assertionWeakened';
  return keepsLiterals(old, now) && keepsConstants(old, now, renamed) ? undefined : 'expectationChanged';
}

function keepsLiterals(old: Claim, now: Claim): boolean {
  // A string may become the constant of the same name, as `'admin'` does `Role.Admin`.
  const oldNames = new Set(namesOf(old));
  const named = new Set(
    namesOf(now)
      .filter((name) => !oldNames.has(name))
      .map((name) => `"${name.toLowerCase()}`),
  );
  const rest = { ...old, sides: old.sides.map((side) => side.filter((token) => !named.has(token.toLowerCase()))) };
  const literals = ({ sides }: Claim): string => sides.flat().filter(isLiteral).join('\0');
  if (literals(rest) === literals(now)) return true;

  const [before, after] = [comparedOf(rest).sort(), comparedOf(now).sort()];
  const mayGrow = /^(throws|true|contains)$/.test(old.relation) && !old.negated;
  const keepsCompared = mayGrow
    ? isSubsequence(before.join('\0').split('\0').filter(Boolean), after.join('\0').split('\0'))
    : before.join('\n') === after.join('\n');
  // An argument may come or go with the signature of the function, but one that is replaced asks another question.
  const [was = [], is = []] = [rest, now].map(({ sides }) => sides.flatMap((side) => valuesOf(side).inputs));
  const isNumeric = (value = ''): boolean => /^-?\d[\d.]*$/.test(value);
  const mendsTypes =
    was.length === is.length &&
    was.every(
      (value, at) =>
        value === is[at] ||
        (isNumeric(is[at]) && old.sides.flat().includes(`"${value}`) && now.sides.flat().includes(`#${is[at]}`)),
    );
  const lostArgument = isSubsequence(is, was) && count(old, /^\[$/) === 0;
  return (
    keepsCompared &&
    (isSubsequence(was, is) || lostArgument || mendsTypes || was.toSorted().join() === is.toSorted().join())
  );
}

function keepsConstants(old: Claim, now: Claim, renamed: ReadonlySet<string>): boolean {
  const hasSuccessor = constantsOf(now).some((name) => !BROAD_ERROR.test(name));
  return constantsOf(old).every(
    (name) =>
      ((renamed.has(name) || BROAD_ERROR.test(name)) && hasSuccessor) ||
      namesOf(now).some((other) => isRespelling(name, other)),
  );
}
