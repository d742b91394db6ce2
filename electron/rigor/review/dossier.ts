import { type ImageRef, MAX_IMAGES } from '#shared/domain/images.ts';
import type { Picture, Version, VersionFile } from '#shared/domain/rigor.ts';
import { cutMiddle } from '../../chat/cut-middle.ts';
import { eventsOf } from '../../chat/log-queries.ts';
import { fenced } from '../../platform/fenced.ts';
import { entriesOf, type Task, usersWords } from '../journal/task.ts';
import { describePicture } from '../pictures/measure.ts';
import type { VersionStore } from './version-store.ts';
import { describeBuilds, MOST_FILES_KEPT } from './versions.ts';

const LONGEST_WHOLE_FILE = 16_000;
const LONGEST_DIFF = 12_000;
const LONGEST_REQUEST = 20_000;
const ROOM_FOR_SOURCES = 120_000;
const DIFF_MS = 2000;
const NOT_SHOWN = '(Not shown: binary, too large or secret.)';

/** All that a critic is told. Both versions pass through the same code, which does not know which is newer. */
export interface Dossier {
  text: string;
  images: ImageRef[];
}

export function requirementsOf(task: Task): string[] {
  const brief = entriesOf(task, 'brief')[0]?.brief;
  const criteria = entriesOf(task, 'criteria').at(-1)?.criteria ?? [];
  return brief ? [...brief.conditions, ...criteria, ...brief.checks] : [];
}

export function describeBrief(task: Task): string | undefined {
  const brief = entriesOf(task, 'brief')[0]?.brief;
  const numbered = requirementsOf(task).map((requirement, index) => `${index + 1}. ${requirement}`);
  return brief && [`The result must be: ${brief.result}`, 'Requirements:', ...numbered].join('\n');
}

/** One file: its text before the task, and in each version. Its form is chosen once for all of them. */
async function presentFile(store: VersionStore, hashes: (string | null)[]): Promise<(string | undefined)[]> {
  const [start, ...texts] = await Promise.all(hashes.map(async (hash) => (hash === null ? null : store.text(hash))));
  const show = (text: string | null | undefined, form: (text: string) => string): string => {
    if (text === null) return '(No such file.)';
    return text === undefined ? NOT_SHOWN : form(text);
  };
  if (!start || [start, ...texts].every((text) => (text?.length ?? 0) <= LONGEST_WHOLE_FILE)) {
    const whole = (text: string): string => fenced('', cutMiddle(text, LONGEST_WHOLE_FILE));
    return [start ? whole(start) : undefined, ...texts.map((text) => show(text, whole))];
  }
  const { createPatch } = await import('diff');
  const changes = (text: string): string => {
    const patch = createPatch('', start, text, '', '', { context: 12, timeout: DIFF_MS });
    if (patch === undefined) return fenced('', cutMiddle(text, LONGEST_DIFF));
    const hunks = patch.includes('\n@@') ? patch.slice(patch.indexOf('\n@@') + 1) : '';
    return `As a diff against the file before the task:\n${fenced('', cutMiddle(hunks, LONGEST_DIFF))}`;
  };
  return [undefined, ...texts.map((text) => show(text, changes))];
}

/** A column for the start of the task, and one for each version. */
async function presentFiles(
  store: VersionStore,
  touched: readonly VersionFile[],
  versions: readonly Version[],
): Promise<string[][]> {
  const columns: string[][] = [[], ...versions.map(() => [])];
  const rows = touched
    .map(({ path, start }, index) => ({
      path,
      hashes: [start, ...versions.map(({ files }) => files[index]?.hash ?? null)],
    }))
    .filter(({ hashes }) => new Set(hashes).size > 1);
  let room = ROOM_FOR_SOURCES;
  for (const { path, hashes } of rows.slice(0, MOST_FILES_KEPT)) {
    const shown = await presentFile(store, hashes);
    const length = shown.join('').length;
    const fits = length <= room;
    if (fits) room -= length;
    for (const [column, text] of shown.entries()) {
      if (text && (fits || column > 0))
        columns[column]?.push(`## ${path}\n${fits ? text : '(Read it with read_version.)'}`);
    }
  }
  const more = rows.length - MOST_FILES_KEPT;
  return columns.map((parts, column) =>
    more > 0 && column > 0 ? [...parts, `(${more} more files are not shown.)`] : parts,
  );
}

/** `versions` is in the order in which they are shown. */
export async function compileDossier(
  store: VersionStore,
  task: Task,
  touched: readonly VersionFile[],
  versions: readonly Version[],
): Promise<Dossier> {
  const images: ImageRef[] = [];
  const attach = (picture: Picture): string =>
    `Attached image ${images.push(picture.image)}. ${describePicture(picture)}`;
  const section = (title: string, parts: (string | undefined)[]): string[] => {
    const present = parts.filter((part) => part !== undefined);
    return present.length > 0 ? [`# ${title}`, ...present] : [];
  };
  const references = entriesOf(task, 'reference').map(({ reference }) => reference);
  const room =
    MAX_IMAGES -
    [...references, ...versions.flatMap(({ pictures }) => pictures)].filter(({ picture }) => picture).length;
  const sent = references.some(({ from }) => from === 'attachment')
    ? []
    : eventsOf(task.events, 'user').flatMap((message) => message.images ?? []);
  const [before = [], ...sources] = await presentFiles(store, touched, versions);
  const text = [
    ...section("The user's words", [
      fenced('', cutMiddle(usersWords(task.events).join('\n\n'), LONGEST_REQUEST)),
      ...sent.slice(0, room).map((image) => `Attached image ${images.push(image)} is from the user.`),
    ]),
    ...section('Brief', [describeBrief(task)]),
    ...references.flatMap((reference) =>
      section(`Reference: ${reference.source}`, [
        reference.picture && attach(reference.picture),
        reference.text && fenced('', reference.text),
      ]),
    ),
    ...section('Before the task', before),
    ...versions.flatMap(({ answer, pictures, builds }, index) =>
      section(`Version ${'AB'[index]}`, [
        answer && `## The answer\n${fenced('', answer)}`,
        ...(sources[index] ?? []),
        ...pictures.map(({ path, picture }) => `## ${path}, rendered\n${picture ? attach(picture) : '(No picture.)'}`),
        builds.length > 0 ? `## Builds\n${fenced('', describeBuilds(builds))}` : undefined,
      ]),
    ),
  ].join('\n\n');
  return { text, images };
}
