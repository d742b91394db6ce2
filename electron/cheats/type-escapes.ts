import { ancestors, field, isComment, parts, type SyntaxNode } from '../syntax/plain-tree.ts';
import { functionName } from './calls.ts';
import type { Language } from './languages.ts';
import { type Mark, markAt } from './marks.ts';
import type { Source } from './source.ts';

/** `forced` is a cheat only where it is all that changed on its line: the text that remains without it. */
type Escape = { key: string; forced?: string } | undefined;

/** How far above a forced value a new check of it may stand. */
const GUARD_LINES = 5;
const PRIMITIVE = /^(string|number|boolean|str|int|float|bool|bytes)(\[\])?$/;
/** Every import, or the project's own code, declared to have no types. Assets and untyped packages may be. */
const BLANK_MODULE =
  /^declare module ["'](\*["']|([.*]|[@~#]\/|src\/)(?![^"']*\.(?![jt]sx?["'])\w+(\?\w+)?["'])[^"'?]*["'];?$)/;
const CALLS: Partial<Record<Language, RegExp>> = {
  rust: /(^|\.)transmute$/,
  c: /^const_cast$/,
  ruby: /^T\.(unsafe|untyped)$/,
};

function inTypeScript(node: SyntaxNode): Escape {
  const { type, text } = node;
  if (isComment(node))
    return /^\/\*\*[^]*@(type|param|returns?) *\{(any|\*|\?)\}/.test(text) ? { key: 'any' } : undefined;
  if (type === 'predefined_type' && text === 'any') {
    // As the bound of a type parameter, `any` is how one says "any function", and no value loses its type.
    return ancestors(node).some((outer) => /^(constraint|conditional_type)$/.test(outer.type))
      ? undefined
      : { key: 'any' };
  }
  if (type === 'ambient_declaration' && BLANK_MODULE.test(text)) return { key: 'any module' };
  const [first, second] = parts(node);
  if (type === 'non_null_expression') return { key: '!', forced: first?.text };
  if (type !== 'as_expression' && type !== 'type_assertion') return undefined;
  const [value, target] = type === 'as_expression' ? [first, second?.text] : [second, first?.text.slice(1, -1)];
  if (target === undefined || target === 'any') return undefined;
  const inner = value?.type === 'parenthesized_expression' ? parts(value)[0] : value;
  if (target === 'never' || /^<unknown>|\sas\s+unknown$/.test(inner?.text ?? '')) return { key: 'cast' };
  // An empty object really is a value of these types.
  const isForcedObject = inner?.type === 'object' && !/^(Record<|Partial<|\{\s*\[)/.test(target);
  return PRIMITIVE.test(target) || isForcedObject ? { key: 'as', forced: value?.text } : undefined;
}

function inPython(node: SyntaxNode, typedBefore: ReadonlySet<string> | undefined): Escape {
  const isAny = (text = ''): boolean => /^["']?(\w+\.)?Any["']?$/.test(text);
  if (node.type === 'call' && /^(\w+\.)?cast$/.test(field(node, 'function')?.text ?? '')) {
    const [target, value] = parts(field(node, 'arguments'));
    if (isAny(target?.text)) return { key: 'any' };
    return PRIMITIVE.test(target?.text ?? '') ? { key: 'as', forced: value?.text } : undefined;
  }
  const owner = node.parent;
  if (node.type !== 'type' || !isAny(node.text) || !owner || owner.type === 'type_parameter') return undefined;
  if (owner.type === 'assignment' || !typedBefore) return { key: 'any' };
  // A signature may well start out with `Any`. It is an escape where it replaces a real type.
  return typedBefore.has(signaturePart(owner)) ? { key: 'any' } : undefined;
}

function signaturePart(typed: SyntaxNode): string {
  return `${typed.type} ${functionName(typed) || parts(typed)[0]?.text}`;
}

function inCSharp(node: SyntaxNode): Escape {
  if (node.text === 'dynamic' && /^(type|returns)$/.test(node.field ?? '')) return { key: 'any' };
  const forgives = node.type === 'postfix_unary_expression' && node.text.endsWith('!');
  return forgives && !/^(null|default)!$/.test(node.text) ? { key: '!', forced: node.text.slice(0, -1) } : undefined;
}

/** `old` is the version before the change, if `source` is the one after it. */
export function findTypeEscapes(source: Source, old?: Source): Mark[] {
  const { language } = source;
  const bare = (line: string): string => line.replace(/[\s();!]/g, '');
  const typedBefore =
    old && new Set(old.nodes.flatMap(({ type, parent }) => (type === 'type' && parent ? [signaturePart(parent)] : [])));
  const oldLines = new Set(old?.code.map(bare));
  const inCalls = source.calls
    .filter(({ name }) => CALLS[language]?.test(name))
    .map(({ node }) => markAt(source, 'typeEscape', 'cast', node));
  const inNodes = source.nodes.flatMap((node): Mark[] => {
    const found =
      language === 'js'
        ? inTypeScript(node)
        : language === 'python'
          ? inPython(node, typedBefore)
          : language === 'csharp'
            ? inCSharp(node)
            : undefined;
    if (!found) return [];
    const mark = markAt(source, 'typeEscape', found.key, node);
    const { forced } = found;
    if (forced === undefined) return [mark];
    // In a test, a wrong claim about a value fails the test, so nothing is hidden.
    const without = bare((source.code[node.line - 1] ?? '').replace(node.text, () => forced));
    const names: string[] = forced.match(/\w+/g) ?? [];
    const isGuarded = source.code
      .slice(Math.max(0, node.line - GUARD_LINES - 1), node.line - 1)
      .some(
        (line) =>
          /\b(if|assert)\b/.test(line) &&
          !oldLines.has(bare(line)) &&
          line.match(/\w+/g)?.some((word) => names.includes(word)),
      );
    return [{ ...mark, harmless: source.isTest || isGuarded || !oldLines.has(without) }];
  });
  return [...inCalls, ...inNodes];
}
