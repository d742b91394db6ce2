const FENCE = /^[\s>]*(?:(?:[-*+]|\d+[.)])\s+)?(`{3,}(?=[^`]*$)|~{3,})(.*)$/;
/** A span may run over a line's end, but not over a paragraph's. The bound keeps stray backticks cheap. */
const CODE_SPAN = /(?<!`)(`+)(?!`)(?:[^\n]|\n(?![ \t]*\n)){1,2000}?(?<!`)\1(?!`)/g;
const IMPORT = /(?<=^|[\s(])@((?:\\ |\S)+)/g;

/** What follows each `@` outside code. Most are not files: a handle, a package, a decorator. */
export function importsIn(markdown: string): string[] {
  const prose = withoutFences(markdown)
    .replace(CODE_SPAN, '`')
    .replace(/<!--[^]*?(-->|$)/g, ' ');
  const names = Array.from(prose.matchAll(IMPORT), ([, name = '']) =>
    name.replaceAll('\\ ', ' ').replace(/(#[\w-]*)?[.,;:!?)]{0,4}$/, ''),
  );
  return [...new Set(names.filter(Boolean))];
}

function withoutFences(markdown: string): string {
  let open: string | undefined;
  return markdown
    .split('\n')
    .map((line) => {
      const [, fence, rest] = FENCE.exec(line) ?? [];
      if (open === undefined && fence === undefined) return line;
      if (open === undefined) open = fence;
      else if (fence?.startsWith(open) && rest?.trim() === '') open = undefined;
      return '';
    })
    .join('\n');
}
