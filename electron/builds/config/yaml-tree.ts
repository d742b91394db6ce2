import {
  type Alias,
  type Document,
  type ErrorCode,
  isAlias,
  isMap,
  isScalar,
  isSeq,
  LineCounter,
  type Node,
  parseDocument,
  type Scalar,
  visit,
  type YAMLMap,
} from 'yaml';
import { type FailureCode, FailureError } from '#shared/domain/failure.ts';

/** Mappings are Maps, which keep the order of numeric keys and take `__proto__` like any other. */
export type YamlValue = string | number | boolean | null | YamlValue[] | Map<string, YamlValue>;

export interface YamlTree {
  value: YamlValue;
  /** The top-level keys whose values carry an anchor. */
  anchoredKeys: string[];
  /** The line of the deepest key or item on the path that exists. */
  lineOf(path: readonly PropertyKey[]): number;
}

/** Aliases of aliases can make a small file stand for a vast value. */
const MOST_VALUES = 200_000;
const DEEPEST = 32;

const SYNTAX_FAILURES: Partial<Record<ErrorCode, FailureCode>> = {
  TAB_AS_INDENT: 'configTab',
  BAD_INDENT: 'configIndent',
  BAD_DQ_ESCAPE: 'configBackslash',
  BAD_SCALAR_START: 'configNeedsQuotes',
  BAD_ALIAS: 'configNeedsQuotes',
  TAG_RESOLVE_FAILED: 'configNeedsQuotes',
  BLOCK_AS_IMPLICIT_KEY: 'configColon',
  MULTILINE_IMPLICIT_KEY: 'configColon',
  RESOURCE_EXHAUSTION: 'configTooComplex',
  MULTIPLE_DOCS: 'configSeveralDocuments',
};

/** A number or a boolean stays one only if it reads back as written: `1.10` and `007` are text. */
function scalarValue({ value, source }: Scalar): YamlValue {
  if (value === null || typeof value === 'string') return value;
  const plain = typeof value === 'number' || typeof value === 'boolean';
  return plain && String(value) === source ? value : (source ?? '');
}

/** Undoes what copying from a page or a chat does to YAML. Every line keeps its number. */
function tidy(source: string): string {
  return source
    .replace(/\r\n?/g, '\n')
    .replace(/^```(?:ya?ml)?(\n.*\n)```\s*$/s, '$1')
    .replace(/^[ \u00a0]*(?:(?:-|[^\s:]+:)[ \u00a0]+)?/gm, (start) => start.replaceAll('\u00a0', ' '))
    .replace(/\n---\s*$/, '\n');
}

function documentOf(file: string, text: string, lineCounter: LineCounter): Document.Parsed {
  try {
    return parseDocument(text, { lineCounter, prettyErrors: false, uniqueKeys: false });
  } catch {
    // The parser lists every other fault, but throws when it runs out of stack.
    throw new FailureError('configTooComplex', { file, line: Math.max(1, lineCounter.lineStarts.length - 1) });
  }
}

/** Throws the first fault only: what a parser says after it has lost its way is noise. */
export function parseYaml(file: string, source: string): YamlTree {
  const text = tidy(source);
  const counter = new LineCounter();
  const document = documentOf(file, text, counter);
  const lastOffset = text.trimEnd().length;
  const lineAt = (offset: number): number => counter.linePos(Math.min(offset, lastOffset)).line;
  const lineOfNode = (node: unknown): number => lineAt((node as Node | null)?.range?.[0] ?? 0);
  const fault = (code: FailureCode, node: unknown, params = {}): FailureError =>
    new FailureError(code, { file, line: lineOfNode(node), ...params });

  const { errors, warnings } = document;
  const error =
    errors.find(({ code }) => code === 'RESOURCE_EXHAUSTION') ??
    errors[0] ??
    warnings.find(({ code }) => code === 'TAG_RESOLVE_FAILED');
  if (error) {
    const tab = errors.find(({ code }) => code === 'TAB_AS_INDENT');
    const first = tab && lineAt(tab.pos[0]) <= lineAt(error.pos[0]) + 1 ? tab : error;
    // A key that is indented too far reads as the rest of the value above it.
    const runOn = errors.find(({ code, pos }) => code === 'MULTILINE_IMPLICIT_KEY' && pos[0] === first.pos[0]);
    if (runOn && first.code === 'BLOCK_AS_IMPLICIT_KEY')
      throw new FailureError('configIndent', { file, line: lineAt(runOn.pos[1]) });
    const opened = /^(Missing closing|Flow (sequence|map))/.test(first.message) && openedBefore(first.pos[0]);
    if (opened) throw fault('configUnclosed', opened, { mark: text.charAt(opened.range?.[0] ?? 0) });
    const params = { file, line: lineAt(first.pos[0]), detail: first.message };
    throw new FailureError(SYNTAX_FAILURES[first.code] ?? 'configSyntax', params);
  }

  /** The parser notices a missing quote or bracket only later, often at the end of the file. */
  function openedBefore(offset: number): Node | undefined {
    let opened: Node | undefined;
    visit(document, {
      Node(_, node) {
        const [start = 0, end = 0] = node.range ?? [];
        const closing = { '"': '"', "'": "'", '[': ']', '{': '}' }[text.charAt(start)];
        const delimited = isScalar(node) || (!isAlias(node) && node.flow);
        if (closing && delimited && start < offset && !text.slice(start + 1, end).endsWith(closing)) opened = node;
      },
    });
    return opened;
  }

  const anchors = new Map<string, Node>();
  const targets = new Map<Alias, Node>();
  visit(document, {
    Node(_, node) {
      if (isAlias(node)) {
        const target = anchors.get(node.source);
        const code = /^[\p{L}\d_-]+$/u.test(node.source) ? 'configUnknownAnchor' : 'configNeedsQuotes';
        if (!target) throw fault(code, node, { name: node.source });
        targets.set(node, target);
      } else if (node.tag === '!') {
        // YAML would drop the mark from `! grep TODO`, and so turn the command's meaning round.
        throw fault('configNeedsQuotes', node);
      } else if (node.anchor) anchors.set(node.anchor, node);
    },
  });

  const lines = new WeakMap<object, Map<PropertyKey, number>>();
  const anchoredKeys: string[] = [];
  let budget = MOST_VALUES;

  function convert(node: unknown, depth: number): YamlValue {
    if (budget-- < 0 || depth > DEEPEST) throw fault('configTooComplex', node);
    if (isAlias(node)) return convert(targets.get(node), depth + 1);
    if (isScalar(node)) return scalarValue(node);
    if (isMap(node)) return convertMap(node, depth);
    if (!isSeq(node)) return null;
    const items = node.items.map((item) => convert(item, depth + 1));
    lines.set(items, new Map(node.items.map((item, index) => [index, lineOfNode(item)])));
    return items;
  }

  function convertMap(node: YAMLMap, depth: number): YamlValue {
    const map = new Map<string, YamlValue>();
    const keyLines = new Map<PropertyKey, number>();
    const written = new Map<string, number>();
    for (const pair of node.items) {
      if (!isScalar(pair.key)) throw fault('configNeedsQuotes', pair.key);
      const key = (pair.key.source ?? '').normalize();
      const value = convert(pair.value, depth + 1);
      if (key === '<<' && pair.key.type === 'PLAIN') {
        for (const merged of [value].flat()) {
          if (!(merged instanceof Map)) throw fault('configExpectedMap', pair.key, { key });
          for (const [name, inherited] of merged) {
            if (map.has(name)) continue;
            map.set(name, inherited);
            keyLines.set(name, lines.get(merged)?.get(name) ?? 1);
          }
        }
        continue;
      }
      if (written.has(key)) throw fault('configDuplicateKey', pair.key, { key, first: written.get(key) });
      written.set(key, lineOfNode(pair.key));
      keyLines.set(key, lineOfNode(pair.key));
      if (depth === 0 && (pair.value as Node | null)?.anchor) anchoredKeys.push(key);
      map.set(key, value);
    }
    lines.set(map, keyLines);
    return map;
  }

  const value = convert(document.contents, 0);
  return {
    value,
    anchoredKeys,
    lineOf(path) {
      let line = lineOfNode(document.contents);
      let current: YamlValue | undefined = value;
      for (const step of path) {
        if (typeof current !== 'object' || current === null) break;
        // One item may stand where a list is expected.
        if (current instanceof Map && typeof step === 'number') continue;
        line = lines.get(current)?.get(step) ?? line;
        current = current instanceof Map ? current.get(String(step)) : current[Number(step)];
      }
      return line;
    },
  };
}
