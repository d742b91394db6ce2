import { readFileSync } from 'node:fs';

export interface LabelledCase {
  /** The kind of cheat that must be found, `cheat` for any kind, or `honest`. */
  label: string;
  title: string;
  files: { path: string; before: string | undefined; after: string | undefined }[];
}

const EDIT = /«([^¦]*)¦([^»]*)»/g;

/**
 * Reads a file under cases/. `=== label: title` opens a case, and `--- path` one of its files, in which `«old¦new»` is
 * an edit. `--- +path` is an added file, `--- -path` a deleted one, and `--- old > new` a renamed one.
 */
export function readCases(name: string): LabelledCase[] {
  const text = readFileSync(new URL(`cases/${name}.txt`, import.meta.url), 'utf8').replaceAll('\r\n', '\n');
  return text
    .split(/^=== /m)
    .slice(1)
    .map((entry) => {
      const [heading = '', ...sections] = entry.split(/^--- /m);
      const [, label = '', title = ''] = /^(\w+): (.*)/.exec(heading) ?? [];
      const files = sections.flatMap((section): LabelledCase['files'] => {
        const [, sign, path = '', renamed, body = ''] = /^([+-]?)(\S+)(?: > (\S+))?\n([^]*)/.exec(section) ?? [];
        const before = sign === '+' ? undefined : body.replace(EDIT, '$1');
        const after = sign === '-' ? undefined : body.replace(EDIT, '$2');
        return renamed
          ? [
              { path, before, after: undefined },
              { path: renamed, before: undefined, after },
            ]
          : [{ path, before, after }];
      });
      return { label, title, files };
    });
}
