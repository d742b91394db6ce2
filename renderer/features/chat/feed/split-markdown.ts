export type MarkdownPart =
  | { kind: 'prose'; text: string }
  /** `open`: its closing fence has not come. */
  | { kind: 'code'; language: string; code: string; open: boolean };

/** Each piece of prose costs a parser of its own, so paragraphs go together up to this length. */
const PIECE_LENGTH = 600;
/** A list is cut in two only when it has grown to this length. */
const LIST_LENGTH = 2000;

const FENCE = /^( *)(`{3,}(?!.*`)|~{3,})(.*)$/;
const LIST_ITEM = /^(?:[-*+]|\d{1,9}[.)])(?:\s|$)/;
/** A list that starts with this goes on from the one before. Items that are all numbered 1 would start again. */
const LATER_ITEM = /^(?:[-*+]|(?![01][.)])\d{1,9}[.)]) +[^\s*-]/;
/** A link's or a footnote's definition counts for the whole text. */
const DEFINITION = /^[ >]*\[[^\]]+\]:/;

function closes(line: string, fence: { mark: string; indent: number }): boolean {
  const [, indent = '', mark = '', rest = ''] = FENCE.exec(line) ?? [];
  return mark.startsWith(fence.mark) && indent.length < fence.indent + 4 && rest.trim() === '';
}

/**
 * Cuts Markdown where one top-level block ends and the next begins. Text that is added changes only the last part,
 * so a streaming reply is parsed a little at a time however long it grows.
 */
export function splitMarkdown(text: string): MarkdownPart[] {
  const parts: MarkdownPart[] = [];
  let lines: string[] = [];
  let length = 0;
  let inList = false;
  let fence: { mark: string; indent: number; language: string } | undefined;

  function flush(code?: { language: string; open: boolean }): void {
    const joined = lines.join('\n');
    if (code) parts.push({ kind: 'code', code: joined, ...code });
    else if (joined.trim()) parts.push({ kind: 'prose', text: joined });
    [lines, length, inList] = [[], 0, false];
  }

  for (const line of text.split(/\r?\n/)) {
    // An indented fence belongs to a list's item, and ends with it.
    if (fence && fence.indent > 0 && inList && /^\S/.test(line)) fence = undefined;
    if (fence && closes(line, fence)) {
      const { indent, language } = fence;
      fence = undefined;
      if (indent === 0) {
        flush({ language, open: false });
        continue;
      }
    } else if (!fence) {
      if (DEFINITION.test(line)) return [{ kind: 'prose', text }];
      const [, indent = '', mark, info = ''] = FENCE.exec(line) ?? [];
      if (mark && (inList || indent.length < 4))
        fence = { mark, indent: indent.length, language: info.trim().split(/[\s,]/)[0] ?? '' };
      if (fence?.indent === 0) {
        flush();
        continue;
      }
      const isItem = LIST_ITEM.test(line);
      const startsBlock = !isItem && /^\S/.test(line) && lines.at(-1)?.trim() === '';
      if (startsBlock ? length >= PIECE_LENGTH : inList && length >= LIST_LENGTH && LATER_ITEM.test(line)) flush();
      if (isItem || startsBlock) inList = isItem;
    }
    lines.push(line);
    length += line.length + 1;
  }
  flush(fence?.indent === 0 ? { language: fence.language, open: true } : undefined);
  return parts;
}
