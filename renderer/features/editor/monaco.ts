import { baseName } from '../../ui/base-name.ts';
import 'monaco-editor/features/bracketMatching/register';
import 'monaco-editor/features/clipboard/register';
import 'monaco-editor/features/codeEditor/register';
import 'monaco-editor/features/codicon/register';
import 'monaco-editor/features/diffEditor/register';
import 'monaco-editor/features/find/register';
import 'monaco-editor/features/folding/register';
import 'monaco-editor/features/readOnlyMessage/register';
import 'monaco-editor/features/wordOperations/register';
import 'monaco-editor/languages/definitions/register.all';
import { editor, languages } from 'monaco-editor/editor';
import EditorWorker from 'monaco-editor/editor/editor.worker?worker';
import { themeToken, useAppearance } from '../../ui/appearance.ts';

export { editor };

self.MonacoEnvironment = { getWorker: () => new EditorWorker() };

/** The theme colour of each kind of token, in the editors and in the chat alike. */
const TOKEN_COLORS: Record<string, string> = {
  comment: 'faint',
  keyword: 'code-keyword',
  tag: 'code-keyword',
  string: 'code-string',
  regexp: 'code-string',
  number: 'code-number',
  constant: 'code-number',
  type: 'code-type',
  attribute: 'code-type',
  key: 'code-type',
};

function applyTheme(): void {
  const color = (name: string) => themeToken(`color-${name}`);
  editor.defineTheme('greenloop', {
    base: useAppearance.getState().theme === 'dark' ? 'vs-dark' : 'vs',
    inherit: false,
    rules: Object.entries({ '': 'ink', ...TOKEN_COLORS }).map(([token, name]) => ({ token, foreground: color(name) })),
    colors: {
      ...Object.fromEntries([1, 2, 3].map((depth) => [`editorBracketHighlight.foreground${depth}`, color('ink')])),
      focusBorder: color('accent-ink'),
      'editor.background': color('canvas'),
      'editor.foreground': color('ink'),
      'editor.selectionBackground': color('selection'),
      'editor.lineHighlightBackground': color('hover'),
      'editorLineNumber.foreground': color('faint'),
      'editorLineNumber.activeForeground': color('ink'),
      'editorIndentGuide.background1': color('line'),
      'editorWidget.background': color('raised'),
      'scrollbar.shadow': '#00000000',
      'diffEditor.border': color('line'),
      'diffEditor.diagonalFill': color('line'),
      'diffEditor.insertedLineBackground': color('good-soft'),
      'diffEditor.removedLineBackground': color('bad-soft'),
      'diffEditor.insertedTextBackground': `${color('good')}26`,
      'diffEditor.removedTextBackground': `${color('bad')}26`,
      'diffEditor.unchangedRegionBackground': color('inset'),
      'diffEditor.unchangedRegionForeground': color('muted'),
      'diffEditor.unchangedRegionShadow': '#00000000',
    },
  });
  editor.setTheme('greenloop');
}

applyTheme();
useAppearance.subscribe(applyTheme);

export const VIEWER_OPTIONS: editor.IEditorOptions = {
  readOnly: true,
  domReadOnly: true,
  automaticLayout: true,
  tabFocusMode: true,
  fontFamily: themeToken('font-mono'),
  fontSize: 12,
  lineHeight: 20,
  padding: { top: 8, bottom: 8 },
  minimap: { enabled: false },
  wordWrap: 'on',
  renderFinalNewline: 'off',
  scrollBeyondLastLine: false,
  overviewRulerBorder: false,
  overviewRulerLanes: 0,
  scrollbar: { verticalScrollbarSize: 10, horizontalScrollbarSize: 10 },
};

/** Names that Monaco's list lacks, and a language that colours them well. */
const STAND_INS: Record<string, string> = {
  json: 'javascript',
  jsonc: 'javascript',
  toml: 'ini',
  zsh: 'shell',
  console: 'shell',
};

/** `hint` is a path, or the first word after a code fence. */
export function languageOf(hint: string): string {
  const name = baseName(hint).toLowerCase();
  const ending = name.slice(name.lastIndexOf('.') + 1);
  if (Object.hasOwn(STAND_INS, ending)) return STAND_INS[ending] ?? 'plaintext';
  const match = languages
    .getLanguages()
    .find(
      ({ id, aliases = [], extensions = [], filenames = [] }) =>
        extensions.includes(`.${ending}`) ||
        [id, ...aliases, ...filenames].some((known) => known.toLowerCase() === name),
    );
  return match?.id ?? 'plaintext';
}

export interface Span {
  text: string;
  /** A CSS colour. Absent for ordinary text. */
  color?: string;
}

/** The coloured pieces of each line, as data: nothing here becomes HTML. */
export async function highlight(lines: string[], hint: string): Promise<Span[][]> {
  const language = languageOf(hint);
  // This is the only call that waits for a grammar to load.
  await editor.colorize('', language, {});
  const tokens = editor.tokenize(lines.join('\n'), language);
  return lines.map((line, row) => {
    const starts = tokens[row] ?? [];
    if (tokens.length !== lines.length || starts.length === 0) return [{ text: line }];
    return starts.map(({ offset, type }, index) => {
      const name = TOKEN_COLORS[type.split('.')[0] ?? ''];
      return { text: line.slice(offset, starts[index + 1]?.offset), color: name && `var(--color-${name})` };
    });
  });
}
