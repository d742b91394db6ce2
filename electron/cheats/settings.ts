import { field, parsePlainTree, parts, type SyntaxNode } from '../syntax/plain-tree.ts';
import { linksOf } from './calls.ts';

/** One value of a configuration file. Each item of a list is a setting of its own, under the list's keys. */
export interface Setting {
  keys: string[];
  value: string;
  line: number;
}

const MAX_DEPTH = 40;

type Format = 'script' | 'json' | 'toml' | 'yaml' | 'xml' | 'ini' | 'list';

const FORMATS: [RegExp, Format][] = [
  [
    /^((eslint|vite|vitest|jest|playwright|next|stylelint|cypress|oxlint)\.(config|workspace)|\.(eslint|mocha|stylelint)rc|karma\.conf)\.[cm]?[jt]s$/,
    'script',
  ],
  [
    /^([tj]sconfig.*|biome|deno|package|composer|pyrightconfig|jest\.config|\.(eslint|oxlint|mocha|stylelint|nyc|c8)rc)\.jsonc?$|^\.(eslint|nyc|stylelint)rc$/,
    'json',
  ],
  [/^(pyproject|\.?ruff|cargo|\.?clippy|\.golangci|config|pytest|mypy|ty)\.toml$/, 'toml'],
  [
    /^(\.(golangci|rubocop(_todo)?|eslintrc|mocharc|standard|gitlab-ci|pre-commit-config)|taskfile)\.ya?ml$|^phpstan.*\.neon(\.dist)?$|^\.clang-tidy$/,
    'yaml',
  ],
  [
    /^(pom|phpunit|psalm|\.?phpcs|.*checkstyle.*|.*suppressions|spotbugs.*|testng)\.xml(\.dist)?$|\.(csproj|vcxproj|props|targets|runsettings|ruleset)$/,
    'xml',
  ],
  [
    /^(\.?(mypy|pytest|tox)\.ini|setup\.cfg|\.flake8|\.?pylintrc|\.coveragerc|\.(editor|global)config|\.?shellcheckrc|gradle\.properties|staticcheck\.conf)$/,
    'ini',
  ],
  [/^\.(eslint|prettier|stylelint|biome|oxlint|semgrep|markdownlint|git)?ignore$/, 'list'],
];

export function formatOf(path: string): Format | undefined {
  const name = path.toLowerCase().replace(/^.*\//, '');
  if (name === 'config.toml' && !path.includes('.cargo/')) return undefined;
  return /\.github\/workflows\/.*\.ya?ml$/.test(path) ? 'yaml' : FORMATS.find(([pattern]) => pattern.test(name))?.[1];
}

const unquote = (text: string): string => text.replace(/^["'`]|["'`]$/g, '');

/** JSON is read as JavaScript too, whose grammar gets past comments and missing commas. */
function ofSyntax(node: SyntaxNode, keys: string[], isValue: boolean): Setting[] {
  if (node.type === 'pair') {
    const value = field(node, 'value');
    return value ? ofSyntax(value, [...keys, unquote(field(node, 'key')?.text ?? '')], true) : [];
  }
  if (node.type === 'import_statement') return [];
  if (node.type === 'member_expression' && /\.configs\b/.test(node.text))
    return [{ keys: ['extends'], value: node.text, line: node.line }];
  if (node.type === 'call_expression' && linksOf(node)[0]?.name === 'globalIgnores')
    return parts(field(node, 'arguments')).flatMap((part) => ofSyntax(part, ['ignores'], true));
  if (/^(string|template_string|number|true|false|unary_expression|regex)$/.test(node.type))
    return isValue ? [{ keys, value: unquote(node.text), line: node.line }] : [];
  return parts(node).flatMap((part) => ofSyntax(part, keys, isValue));
}

/** These parsers give no positions, so a value's line is found by its keys and its text. */
function ofData(
  data: unknown,
  lines: readonly string[],
  keys: string[] = [],
  from = 0,
  outer: unknown[] = [],
): Setting[] {
  const find = (text: string): number => {
    const at = lines.slice(from, from + 2000).findIndex((line) => line.includes(text));
    return from + Math.max(0, at);
  };
  // In YAML a value can hold itself.
  if (data === null || data === undefined || outer.length > MAX_DEPTH || outer.includes(data)) return [];
  if (Array.isArray(data)) return data.flatMap((item) => ofData(item, lines, keys, from, [...outer, data]));
  if (typeof data === 'object')
    return Object.entries(data).flatMap(([key, item]) =>
      ofData(item, lines, [...keys, key], find(key), [...outer, data]),
    );
  const value = typeof data === 'string' ? data : JSON.stringify(data);
  return [{ keys, value, line: find(value.split('\n', 1)[0] ?? '') + 1 }];
}

function ofIni(lines: readonly string[]): Setting[] {
  let [section, key] = ['', ''];
  return lines.flatMap((raw, at): Setting[] => {
    const line = raw.replace(/(^|\s)[#;].*/, '');
    const heading = /^\[(.*)\]\s*$/.exec(line);
    if (heading) section = heading[1] ?? '';
    if (heading || line.trim() === '') return [];
    const pair = /^([\w.-]+)\s*[=:](.*)/.exec(line);
    key = pair?.[1] ?? key;
    const value = (pair?.[2] ?? line).trim();
    return value === '' ? [] : [{ keys: [section, key], value, line: at + 1 }];
  });
}

function ofXml(text: string): Setting[] {
  const settings: Setting[] = [];
  const keys: string[] = [];
  let line = 1;
  for (const [piece, closing, name, rest = ''] of text.matchAll(
    /<!--[^]*?(?:-->|$)|<(\/?)([\w:.-]+)(?![\w:.-])([^<>]*)>|[^<]+|</g,
  )) {
    if (name && closing) keys.pop();
    else if (name) {
      keys.push(name);
      for (const [, attribute = '', value = ''] of rest.matchAll(/\s([\w:.-]+)="([^"]*)"/g))
        settings.push({ keys: [...keys.slice(-20), attribute], value, line });
      if (rest.endsWith('/')) keys.pop();
    } else if (!piece.startsWith('<') && piece.trim() !== '')
      settings.push({ keys: keys.slice(-20), value: piece.trim(), line });
    line += piece.split('\n').length - 1;
  }
  return settings;
}

async function parseData(format: 'toml' | 'yaml', text: string): Promise<unknown> {
  if (format === 'toml') return (await import('smol-toml')).parse(text);
  // PHPStan's format is YAML that may be indented with tabs.
  return (await import('yaml')).parse(
    text.replace(/^\t+/gm, (tabs) => '  '.repeat(tabs.length)),
    { logLevel: 'error', uniqueKeys: false },
  );
}

/** Undefined when the text cannot be read in its format. */
export async function readSettings(format: Format, text: string): Promise<Setting[] | undefined> {
  const lines = text.split('\n');
  if (format === 'ini') return ofIni(lines);
  if (format === 'xml') return ofXml(text);
  if (format === 'list')
    return lines.flatMap((line, at) =>
      /^\s*(#|!|$)/.test(line) ? [] : [{ keys: ['ignore'], value: line.trim(), line: at + 1 }],
    );
  if (format === 'toml' || format === 'yaml')
    return parseData(format, text).then(
      (data) => ofData(data, lines),
      () => undefined,
    );
  const root = await parsePlainTree('typescript', format === 'json' ? `(${text}\n)` : text);
  return root && ofSyntax(root, [], false);
}
