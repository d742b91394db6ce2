export interface Mention {
  /** Where its `@` stands. */
  start: number;
  /** After its last character, which may be beyond the caret. */
  end: number;
  query: string;
}

const LONGEST_QUERY = 500;
/** An `@` inside a word is an address or a version, not a mention. */
const BEING_TYPED = /(?<![^\s([])@(?:"([^"\n]*)|([^\s"]*))$/;

/** The mention that is being typed at the caret. */
export function mentionAt(text: string, caret: number): Mention | undefined {
  const [typed, quoted, bare = ''] = BEING_TYPED.exec(text.slice(Math.max(0, caret - LONGEST_QUERY), caret)) ?? [];
  if (typed === undefined) return undefined;
  const [rest = ''] = (quoted === undefined ? /^[^\s,;)\]]*/ : /^[^"\n@]*"/).exec(text.slice(caret)) ?? [];
  return { start: caret - typed.length, end: caret + rest.length, query: quoted ?? bare };
}

/** The text with `path` in place of the mention, and where the caret goes. */
export function completeMention(text: string, { start, end }: Mention, path: string): { text: string; caret: number } {
  const head = `${text.slice(0, start)}@${/\s/.test(path) ? `"${path}"` : path} `;
  return { text: head + text.slice(end).replace(/^ /, ''), caret: head.length };
}
