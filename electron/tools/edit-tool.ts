import { access, constants } from 'node:fs/promises';
import type { JudgedPath } from '../permissions/action.ts';
import { addsIgnoreRule, isParserFile } from '../permissions/ignore-rules.ts';
import { contentHash } from '../platform/content-hash.ts';
import { editCard } from './edit-card.ts';
import { explain, loadText, locate, MAX_FILE_BYTES, NOTHING_HASH, nameOf, type TextFile, tooLarge } from './files.ts';
import { findPlaceholder } from './placeholders.ts';
import { type Tool, type ToolContext, ToolError, type ToolSpec } from './tool.ts';

const KEY_MARK = '[API key]';

interface Change {
  before: string;
  after: string;
}

interface EditSpec<Input> extends ToolSpec<Input> {
  /** The file's new text. `text` is undefined when there is no such file. */
  rewrite(input: Input, text: string | undefined, file: JudgedPath): string;
  /** The change as the model has worded it, with no look at the file. */
  proposal(input: Input): Change;
}

/** All that the editing tools share: the checks, the encoding, the card and the write. */
export function editTool<Input extends { path: string }>(spec: EditSpec<Input>): Tool<Input> {
  const prepare = async (input: Input, file: JudgedPath, context: ToolContext) => {
    const current = await loadText(file);
    await ensureEditable(file, current, context);
    ensureNoMask(spec.proposal(input), current?.text ?? '', context);
    return { current, before: current?.text ?? '', after: spec.rewrite(input, current?.text, file) };
  };
  // An error may quote the file, so none reaches the model before the gate has let the call through.
  const foresee = (input: Input, file: JudgedPath, context: ToolContext): Promise<Change> =>
    prepare(input, file, context).catch((error: unknown) => {
      if (error instanceof ToolError) return spec.proposal(input);
      throw error;
    });

  return {
    name: spec.name,
    description: spec.description,
    input: spec.input,

    async action(input, context) {
      const path = await locate(input.path, context);
      if (!(await isParserFile(context.root, path))) return { kind: 'write', path };
      const { before, after } = await foresee(input, path, context);
      return { kind: 'write', path, addsIgnoreRule: addsIgnoreRule(before, after) };
    },

    async preview(input, context) {
      const file = await locate(input.path, context);
      const { before, after } = await foresee(input, file, context);
      return editCard(nameOf(file), before, after);
    },

    async run(input, context) {
      const file = await locate(input.path, context);
      const name = nameOf(file);
      if (/[\\/]$/.test(input.path)) throw new ToolError(`${input.path} names a folder. Name a file in it.`);
      const { current, before, after } = await prepare(input, file, context);
      if (current && after === before) {
        const output = `Nothing changed in ${name}: your new text is the same as the old. Write it as it should become.`;
        return { output, seen: { [file.absolute]: current.hash } };
      }
      const placeholder = findPlaceholder(before, after);
      if (placeholder) {
        throw new ToolError(
          `Nothing was written: the line "${placeholder}" stands in place of existing code, which would be lost. Write that code out, or change only the lines concerned with apply_diff.`,
        );
      }
      const bytes = encode(name, after, current);
      await context.writeFile(file.absolute, bytes, current?.hash ?? null).catch(explain(name));
      const card = editCard(name, before, after);
      const output = `${current ? 'Edited' : 'Created'} ${name} (+${card.linesAdded} -${card.linesRemoved}).`;
      return { output, card, seen: { [file.absolute]: contentHash(bytes) } };
    },
  };
}

/** The model has seen a mark in place of a key, and would write the mark over the key. */
function ensureNoMask({ before, after }: Change, text: string, context: ToolContext): void {
  if (![before, after].some((part) => part.includes(KEY_MARK)) || (context.mask?.(text) ?? text) === text) return;
  throw new ToolError(
    `Nothing was written: ${KEY_MARK} stands for a secret in this file that you are not shown. Use apply_diff, and keep it out of every search and replacement.`,
  );
}

async function ensureEditable(file: JudgedPath, current: TextFile | undefined, context: ToolContext): Promise<void> {
  const seen = context.seenHash(file.absolute);
  if (seen !== undefined && seen !== (current?.hash ?? NOTHING_HASH)) {
    const what = current ? 'has changed' : 'has been deleted';
    throw new ToolError(`Nothing was written: ${nameOf(file)} ${what} since you saw it. Read it again first.`);
  }
  if (!current) return;
  // A rename would replace even a read-only file.
  const denied = await access(file.absolute, constants.W_OK).then(
    () => false,
    () => true,
  );
  if (denied || current.readOnly) throw new ToolError(`Nothing was written: ${nameOf(file)} is read-only.`);
}

function encode(name: string, text: string, current: TextFile | undefined): Uint8Array {
  if (text.includes('\0') || (!text.isWellFormed() && (current?.text.isWellFormed() ?? true))) {
    throw new ToolError('Nothing was written: the text holds a NUL or half of a surrogate pair. Use an escape for it.');
  }
  const bytes = current ? current.encode(text) : Buffer.from(text);
  if (!bytes) {
    const foreign = [...new Set(text)].filter((character) => !current?.encode(character)).slice(0, 10);
    throw new ToolError(
      `Nothing was written: ${name} is in ${current?.encoding}, which cannot hold ${foreign.join(' ')}. Use an escape or other characters.`,
    );
  }
  if (bytes.length > MAX_FILE_BYTES) throw tooLarge(name, bytes.length);
  return bytes;
}
