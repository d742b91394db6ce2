import type { Place } from '../../editor/open-file.ts';

/** The place that a link such as `src/cart.ts#L9` or `src/cart.ts:9:4` names. Only a path inside the project is one. */
export function placeOf(href: string, root: string): Place | undefined {
  const [, file = '', line] = /^(.*?)(?:(?::|#L)(\d+)[-:\dLC]*|#.*)?$/s.exec(decoded(href)) ?? [];
  const prefix = `${root.replaceAll('\\', '/')}/`;
  const slashed = file.replaceAll('\\', '/');
  const path = (slashed.startsWith(prefix) ? slashed.slice(prefix.length) : slashed).replace(/^\.\//, '');
  if (path === '' || /^[/~]|\/$|[:?]/.test(path) || path.split('/').includes('..')) return undefined;
  return { path, line: Number(line) || undefined };
}

function decoded(href: string): string {
  try {
    return decodeURIComponent(href);
  } catch {
    return href;
  }
}
