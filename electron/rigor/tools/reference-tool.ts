import path from 'node:path';
import { z } from 'zod';
import { messageOf } from '#shared/domain/failure.ts';
import { imageTypeOf } from '#shared/domain/image-type.ts';
import type { Reference } from '#shared/domain/rigor.ts';
import { cutMiddle } from '../../chat/cut-middle.ts';
import { eventsOf } from '../../chat/log-queries.ts';
import type { Action } from '../../permissions/action.ts';
import { fenced } from '../../platform/fenced.ts';
import { decodeText } from '../../platform/text-file.ts';
import { executeCommand } from '../../tools/execute-command.ts';
import { explain, locate, missing, nameOf } from '../../tools/files.ts';
import { splitLines } from '../../tools/numbered-lines.ts';
import { optional } from '../../tools/parameters.ts';
import { type Tool, type ToolContext, ToolError } from '../../tools/tool.ts';
import { hostAction, parseAddress } from '../../tools/web/address.ts';
import { readDiskFile } from '../../workspace/disk.ts';
import { entriesOf } from '../journal/task.ts';
import { describePicture } from '../pictures/measure.ts';
import { readOrdinaryFile } from '../pictures/project-file.ts';
import { isPictureName, Studio } from '../pictures/studio.ts';
import { type Desk, stageTool, words } from './stage-tool.ts';

const MOST_REFERENCES = 2;
const LONGEST_TEXT = 20_000;
const COMMAND_MS = 120_000;

const input = z.object({
  file: optional(words),
  url: optional(words),
  command: optional(words),
  attachment: optional(z.number()),
  none_found: optional(words),
});
type Input = z.infer<typeof input>;

/** `name` says by its ending how it is rendered, and where a page's own files are. */
type Fetched = Pick<Reference, 'from' | 'source'> & { name: string; bytes: Uint8Array };

async function fromFile(given: string, context: ToolContext): Promise<Fetched> {
  const place = await locate(given, context);
  const source = nameOf(place);
  const file = await readDiskFile(place.absolute).catch(explain(source));
  if (!file) throw missing(place);
  if (file === 'other') throw new ToolError(`${source} is a folder, or too large.`);
  return { from: 'file', source, name: place.relative ?? path.basename(place.absolute), bytes: file.content };
}

async function fromUrl(address: string, context: ToolContext): Promise<Fetched> {
  const { guardedGet } = await import('../../tools/web/guarded-get.ts');
  const { url, status, contentType, body, cut } = await guardedGet(parseAddress(address), context);
  if (status < 200 || status > 299) throw new ToolError(`${address} answered with status ${status}.`);
  if (cut) throw new ToolError(`${address} did not arrive whole: ${cut}.`);
  const ending = /svg/i.test(contentType) ? '.svg' : /html/i.test(contentType) ? '.html' : '';
  return { from: 'url', source: url.href, name: `reference${ending}`, bytes: body };
}

async function fromCommand(command: string, context: ToolContext): Promise<Fetched> {
  const { exitCode, output } = await context.runCommand({ command, cwd: context.root, timeoutMs: COMMAND_MS });
  if (exitCode !== 0) throw new ToolError(`The command failed, so its output is no reference:\n${output}\n`);
  return { from: 'command', source: command, name: 'output', bytes: Buffer.from(output) };
}

async function fromAttachment({ services, journal }: Desk, number: number): Promise<Fetched> {
  const sent = eventsOf(journal.chat.log.events, 'user').findLast(({ images }) => images?.length)?.images ?? [];
  const bytes = await services.chatServices.images.read(sent[number - 1]?.id ?? '');
  if (!bytes) throw new ToolError(`There is no attachment ${number}: the user has attached ${sent.length} images.`);
  return { from: 'attachment', source: `attachment ${number}`, name: 'attachment', bytes };
}

function fetchReference(
  desk: Desk,
  { file, url, command, attachment = 1 }: Input,
  context: ToolContext,
): Promise<Fetched> {
  if (file !== undefined) return fromFile(file, context);
  if (url !== undefined) return fromUrl(url, context);
  return command === undefined ? fromAttachment(desk, attachment) : fromCommand(command, context);
}

async function actionOf({ file, url, command }: Input, context: ToolContext): Promise<Action> {
  if (file !== undefined) return { kind: 'read', path: await locate(file, context) };
  if (url !== undefined) return hostAction(parseAddress(url));
  return command === undefined ? { kind: 'none' } : executeCommand.action({ command }, context);
}

async function examine({ services }: Desk, fetched: Fetched, context: ToolContext): Promise<Reference> {
  const { from, source, name, bytes } = fetched;
  const { mask } = services.chatServices;
  const text = imageTypeOf(bytes) ? undefined : (await decodeText(bytes))?.text;
  if (bytes.length === 0 || text?.trim() === '') throw new ToolError(`${source} is empty.`);
  const reference = { from, source: mask(source), text: text && cutMiddle(mask(text), LONGEST_TEXT) };
  if (text !== undefined && !isPictureName(name)) return reference;
  if (text === undefined && !imageTypeOf(bytes))
    throw new ToolError(`${source} is neither text nor a PNG, JPEG, GIF or WebP image.`);

  const studio = new Studio(services.chatServices, context.signal);
  const read = async (file: string): Promise<Uint8Array | undefined> =>
    file === name ? bytes : from === 'file' ? readOrdinaryFile(context.root, file) : undefined;
  const picture = await studio.picture(name, read).finally(() => studio.close());
  if (!picture) throw new ToolError(`${source} is damaged: it cannot be decoded.`);
  return { ...reference, picture };
}

function describeText(text: string): string {
  const lines = splitLines(text);
  const longest = lines.reduce((most, { length }) => Math.max(most, length), 0);
  return `Lines: ${lines.length}. Words: ${text.match(/\S+/g)?.length ?? 0}. The longest line: ${longest} characters.\n${fenced('', text)}`;
}

export function referenceTool(desk: Desk): Tool {
  const { services, journal } = desk;
  return stageTool<Input>({
    name: 'rigor_reference',
    description:
      'Stage 3: have the host store and measure a real example of a good result. Give one of: file (text or image), url, command (its output), attachment (the number of an image that the user sent, from 1), none_found (where you looked).',
    input,
    admit(given) {
      journal.requireStep(given.none_found === undefined ? ['reference', 'criteria', 'brief'] : ['reference']);
      if (Object.values(given).filter((value) => value !== undefined).length !== 1)
        throw journal.refusal('give exactly one parameter.');
      if (entriesOf(journal.task, 'reference').length >= MOST_REFERENCES)
        throw journal.refusal(`a task has at most ${MOST_REFERENCES} references.`);
    },
    async action(given, context) {
      const action = await actionOf(given, context).catch((error: unknown) => {
        throw journal.refusal(messageOf(error));
      });
      if (services.chatServices.attended || (await context.allows(action))) return action;
      throw journal.refusal("that needs the user's approval, and nobody is there to give it.");
    },
    async run(given, context) {
      if (given.none_found !== undefined) {
        journal.record({ kind: 'noReference', looked: given.none_found });
        return { output: journal.say('Recorded.') };
      }
      try {
        const reference = await examine(desk, await fetchReference(desk, given, context), context);
        const { source, text, picture } = reference;
        const image = picture && (await services.chatServices.images.read(picture.image.id));
        journal.record({ kind: 'reference', reference });
        return {
          output: journal.say(
            `Stored as the reference: ${source}`,
            picture && describePicture(picture),
            text && describeText(text),
          ),
          images: image && [image],
        };
      } catch (error) {
        context.signal.throwIfAborted();
        throw journal.refusal(messageOf(error));
      }
    },
  });
}
