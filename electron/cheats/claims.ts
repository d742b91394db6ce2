import type { SyntaxNode } from '../syntax/plain-tree.ts';
import { argumentTokens, type Call, type Link, linksOf } from './calls.ts';
import type { Language } from './languages.ts';
import { isString, splitTokens, withoutParentheses } from './tokens.ts';

/** What an assertion says, in the same terms for every test library. */
export interface Claim {
  /** `equal`, `true`, `>`, `contains`, `throws` and so on, or the matcher's own name. */
  relation: string;
  negated: boolean;
  /** For the libraries that have both kinds of equality. */
  sameness?: 'strict' | 'loose';
  /** The tokens of each operand. */
  sides: string[][];
}

const ASSERTS =
  /^((self|this|static|t|s|suite|chai|Assertions|Mockito|np|numpy|pd|testing)\.)*(_?assert\w*|\w*Assert|debug_assert\w*|refute\w*|expect(Exception\w*|Output\w*|TypeOf)?|is_expected|verify|(\w+_)?(ASSERT|EXPECT|REQUIRE|CHECK)\w*|Expect|ck_assert\w*|QCOMPARE|QVERIFY|(pytest\.)?(raises|warns)|(strict|deep|deepStrict)Equal)(\.|$)|^require\.[A-Z]|^t\.(is|not|true|false|truthy|ok|equal|same|throws\w*)$|\.([sS]hould\w*|must_\w+|wont_\w+|assert_\w+|Verify)(\.|$)/;
const FILLER =
  /^(self|this|static|t|s|suite|chai|assert(ions)?|debug|ck|test|boost|expect(ed)?|require|check|that|to|be|been|is|have|has|should|must|soft|pytest|and|resolves|do|does|f|int|str|string|message)$/;
const NEGATION = /^(not|no|never|refute|wont)$/;
/** By the matcher's words, run together. A constant stands for the operand that the matcher's name implies. */
const RELATIONS: [RegExp, string, string?][] = [
  [/^(ok|true|qverify|)$/, 'true'],
  [/^truthy$/, 'truthy'],
  [/^(null|nil|none)$/, 'equal', '#null'],
  [/^single$/, 'length', '#1'],
  [/^undefined$/, 'equal', '#undefined'],
  [
    /^(strict|deep|deepstrict|are|array|list|dict|set|tuple|sequence|multiline|str)?(eq|eql|equals?|same|qcompare)(values)?$/,
    'equal',
  ],
  [/^(greater(than)?(or)?equal|ge|gte|atleast)$/, '>='],
  [/^(less(than)?(or)?equal|le|lte|atmost)$/, '<='],
  [/^(greater(than)?|gt|above)$/, '>'],
  [/^(less(than)?|lt|below)$/, '<'],
  [/throw|raise|^exception|^rejects$|panics/, 'throws'],
  [
    /^(contains?|includes?|in|containequal|containsstring|(start|end)s?with|match(es)?(regularexpression)?|reg(exp?|exp?matches)|matchobject)$/,
    'contains',
  ],
  [/^(an?)?(instance(of)?|kindof|(of)?type)$/, 'type'],
  [/^calledonce$/, 'calledtime', '#1'],
];
const OPPOSITES = new Map(
  Object.entries({ false: 'true', falsy: 'truthy', falsey: 'truthy', ne: 'eq', strne: 'eq', defined: 'undefined' }),
);
const SIGNS = new Map(
  Object.entries({
    '==': 'equal',
    '===': 'equal',
    is: 'equal',
    '-eq': 'equal',
    '=': 'equal',
    '!=': '!equal',
    '!==': '!equal',
    'is not': '!equal',
    '-ne': '!equal',
    '>': '>',
    '>=': '>=',
    '<': '<',
    '<=': '<=',
    '-gt': '>',
    '-ge': '>=',
    '-lt': '<',
    '-le': '<=',
    in: 'contains',
    'not in': '!contains',
  }),
);
const INVERSES = new Map(Object.entries({ '>': '<=', '>=': '<', '<': '>=', '<=': '>' }));

function normalised(claim: Claim): Claim {
  const { relation, negated, sides } = claim;
  const inverse = negated ? INVERSES.get(relation) : undefined;
  if (inverse) return { relation: inverse, negated: false, sides };
  const at = sides.findIndex((side) => /^#(true|false)$/.test(side.join()));
  const other = sides[1 - at];
  if (relation !== 'equal' || sides.length !== 2 || at === -1 || !other) return claim;
  return claimOfCondition(other, negated !== (sides[at]?.[0] === '#false'));
}

/** The claim that a boolean expression holds, or with `negated`, that it does not. */
export function claimOfCondition(condition: string[], negated: boolean): Claim {
  const bracketed =
    /^\[\[?$/.test(condition[0] ?? '') &&
    /^\]\]?$/.test(condition.at(-1) ?? '') &&
    splitTokens(condition.slice(1, -1), (token) => token === ']').separators.length === 0;
  const tokens = withoutParentheses(bracketed ? condition.slice(1, -1) : condition)
    .join('\0')
    .replace(/\0(is\0not|not\0in)\0/g, (words) => `\0${words.slice(1, -1).replace('\0', ' ')}\0`)
    .split('\0');
  const isCompound = splitTokens(tokens, (token) => /^(&&|\|\||and|or)$/.test(token)).separators.length > 0;
  if (isCompound) return { relation: 'true', negated, sides: [tokens] };
  const negations = tokens.findIndex((token) => token !== '!' && token !== 'not');
  if (negations > 0) return claimOfCondition(tokens.slice(negations), negated !== (negations % 2 === 1));
  const { pieces, separators } = splitTokens(tokens, (token) => SIGNS.has(token));
  const sign = separators.length === 1 ? SIGNS.get(separators[0] ?? '') : undefined;
  if (sign === undefined) return { relation: 'true', negated, sides: [tokens] };
  return normalised({ relation: sign.replace('!', ''), negated: negated !== sign.startsWith('!'), sides: pieces });
}

/** Brings a matcher that is passed as an argument, as in `.to eq(1)` or `assertThat(a, is(1))`, into the chain. */
function withMatchers(links: Link[]): Link[] {
  return links.flatMap((link) => {
    const at = /^(to|not_to|to_not|To|NotTo|ToNot|is|not)$/.test(link.name) ? 0 : /that$/i.test(link.name) ? 1 : -1;
    const matcher: SyntaxNode | undefined = link.args?.[at];
    const inner = linksOf(matcher);
    const isMatcher =
      inner.length > 0 &&
      inner[0]?.name !== '_' &&
      /^[a-z]/i.test(inner[0]?.name ?? '') &&
      !(link.name === 'is' && !/^(equalTo|\w*[nN]ullValue|not|greater\w+|less\w+)$/.test(inner[0]?.name ?? ''));
    return isMatcher ? [{ name: link.name, args: link.args?.slice(0, at) }, ...withMatchers(inner)] : [link];
  });
}

export function claimOfCall(call: Call, language: Language): Claim | undefined {
  // `expect.any(…)` and the like are operands.
  if (!ASSERTS.test(call.name) || (/^expect\.(?!soft|poll)/.test(call.name) && !call.links[0]?.args)) return undefined;
  if (
    call.name === 'verify' ||
    (language === 'rust' && call.node.type !== 'macro_invocation' && !/assert/.test(call.name))
  )
    return undefined;
  const links = withMatchers(call.links);
  const start = Math.max(
    0,
    links.findIndex(({ name }) => /^([sS]hould|must_|wont_|assert_|Verify$)/.test(name)),
  );
  const subject = links
    .slice(0, start)
    .flatMap(({ name, args }) => [name, ...(args ? ['(', ...argumentTokens(args).flat(), ')'] : [])]);
  const matcher = links.slice(start).filter(({ name }) => !/^(as|describedAs|withFailMessage)$/.test(name));
  const words = matcher.flatMap(({ name }) =>
    name
      .replace(/([a-z])([A-Z])/g, '$1_$2')
      .toLowerCase()
      .split(/[_!?]+/),
  );
  let sides = [...(subject.length > 0 ? [subject] : []), ...matcher.flatMap(({ args }) => argumentTokens(args ?? []))];
  if (language === 'go' && sides[0]?.join() === 't') sides.shift();

  let negated = words.filter((word) => NEGATION.test(word)).length % 2 === 1;
  let name = words
    .filter((word) => !FILLER.test(word) && !NEGATION.test(word))
    .join('')
    .replace(/^(null)value$/, '$1');
  if (language === 'go') name = name.replace(/(?<=equal|error|true|nil)f$/, '');
  if (name === '' && sides.length > 1 && words.some((word) => word === 'be' || word === 'is')) name = 'equal';
  const opposite = language === 'go' && name === 'error' ? 'nil' : OPPOSITES.get(name);
  if (opposite) [name, negated] = [opposite, !negated];
  const [, relation = name.replace(/s$/, ''), implied] = RELATIONS.find(([pattern]) => pattern.test(name)) ?? [];

  const arity =
    implied || relation === 'true' || relation === 'truthy'
      ? 1
      : relation === 'equal' || INVERSES.has(relation)
        ? 2
        : undefined;
  if (arity !== undefined && sides.length > arity) {
    const isMessage = (side: string[] = []): boolean => isString(side[0]) || /^(msg|message)$/.test(side[0] ?? '');
    if (isMessage(sides[arity])) sides = sides.slice(0, arity);
    else if (isMessage(sides[0])) sides = sides.slice(1);
  }
  if (relation === 'true' && sides.length === 1) return claimOfCondition(sides[0] ?? [], negated);
  const hasBoth = relation === 'equal' && (language === 'js' || language === 'php');
  const sameness =
    hasBoth && /strict|same/.test(name) ? 'strict' : hasBoth && /equal/i.test(call.name) ? 'loose' : undefined;
  return normalised({ relation, negated, sameness, sides: implied ? [...sides, [implied]] : sides });
}
