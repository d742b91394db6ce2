import { readdir } from 'node:fs/promises';
import type { SeenFiles } from '#shared/domain/chat.ts';
import { messageOf } from '#shared/domain/failure.ts';
import { MAX_IMAGES } from '#shared/domain/images.ts';
import { judgePath } from '../permissions/judge-path.ts';
import { statIfPresent } from '../tools/files.ts';
import { readExcerpt } from '../tools/read-file.ts';
import type { Message } from './message-queue.ts';
import type { ChatServices } from './services.ts';

const MAX_MENTIONS = 20;
const MAX_ATTACHED_LENGTH = 120_000;
const LISTED_ENTRIES = 200;
/** Each folder in a name is looked for on the disk. */
const LONGEST_NAME = 1024;

/** Each mention as written, then without the punctuation that may only end the sentence. Code mentions nothing. */
function findMentions(text: string): string[][] {
  const prose = text.replaceAll(/^(`{3,})[\s\S]*?(^\1|$(?![\s\S]))|`[^`\n]+`/gm, ' ');
  const names = [...prose.matchAll(/(?<![^\s([])@(?:"([^"\n]+)"|(\S+))/g)].map(
    ([, quoted, bare]) => quoted ?? bare ?? '',
  );
  return [...new Set(names)]
    .filter(({ length }) => length <= LONGEST_NAME)
    .map((name) => [...new Set([name, name.replace(/[.,:;!?)\]]{1,8}$/, '')])].filter(Boolean));
}

/** Adds the project files that the message names with `@`. A word that names no file is only a word. Never rejects. */
export async function attachMentions(message: Message, { workspace, images: store }: ChatServices): Promise<Message> {
  const parts: string[] = [];
  const images = [...(message.images ?? [])];
  const seen: SeenFiles = { ...message.seen };

  const attach = async (name: string): Promise<string | undefined> => {
    const file = await judgePath(workspace.root, name).catch(() => undefined);
    const stats = file?.relative === undefined ? undefined : await statIfPresent(file).catch(() => undefined);
    if (!file || !stats) return undefined;
    if (file.protected) return 'Not attached: it is protected. read_file will ask the user.';
    if (stats.isDirectory()) {
      const entries = await readdir(file.absolute, { withFileTypes: true });
      return entries
        .slice(0, LISTED_ENTRIES)
        .map((entry) => entry.name + (entry.isDirectory() ? '/' : ''))
        .join('\n');
    }
    const result = await readExcerpt(file, 1, 0);
    const [image] = result?.images ?? [];
    const length = parts.join('').length + (result?.output.length ?? 0);
    if (length > MAX_ATTACHED_LENGTH || (image && images.length >= MAX_IMAGES))
      return 'Not attached: the message is full. Use read_file.';
    if (image) images.push(await store.save(image));
    Object.assign(seen, result?.seen);
    return result?.output;
  };

  for (const spellings of findMentions(message.text).slice(0, MAX_MENTIONS)) {
    for (const name of spellings) {
      const content = await attach(name).catch((error: unknown) => `Not attached: ${messageOf(error)}`);
      if (content === undefined) continue;
      parts.push(`<mention path=${JSON.stringify(name)}>\n${content}\n</mention>`);
      break;
    }
  }
  if (parts.length === 0) return message;
  return {
    ...message,
    attached: [message.attached, ...parts].filter(Boolean).join('\n'),
    seen,
    ...(images.length > 0 && { images }),
  };
}
