import { realpath } from 'node:fs/promises';
import path from 'node:path';
import { z } from 'zod';
import { describeFailure, type Failure, FailureError, toFailure } from '#shared/domain/failure.ts';
import type { Find, InstallCard } from '#shared/domain/rigor.ts';
import { openTurn } from '../../chat/log-queries.ts';
import { watchWrites } from '../../chat/turn-writes.ts';
import { relativeInside } from '../../platform/paths.ts';
import { readText } from '../../platform/text-file.ts';
import { readSkill } from '../../skills/skill-file.ts';
import { type Tool, type ToolContext, ToolError, type ToolResult } from '../../tools/tool.ts';
import type { Journal } from '../journal/journal.ts';
import { changeSetsOf, declinedInTurn, findsOf, installedIn } from '../journal/task.ts';
import { listTree } from '../skills/tree.ts';
import { type Desk, stageTool, words } from './stage-tool.ts';

const LISTED_FILES = 50;
const KEPT_FINDINGS = 50;

const needsConsent = ({ findings, server }: InstallCard): boolean => findings.length > 0 || server !== undefined;

function findNamed(journal: Journal, id: string): Find {
  const find = findsOf(journal.task).find((one) => one.id === id);
  if (!find) throw journal.refusal(`no search has found "${id}".`);
  return find;
}

/** What the user's latest answer in this turn was about. */
function shownCard({ chat }: Journal): InstallCard | undefined {
  const opened = openTurn(chat.log.events)?.events.findLast((event) => event.type === 'card.opened');
  return opened?.card.kind === 'install' ? opened.card : undefined;
}

async function presentSkill(find: Find, folder: string): Promise<string> {
  const files = (await listTree(folder)).filter(({ kind }) => kind !== 'folder').map(({ name }) => name);
  const where = `It is in ${folder} until the turn ends. rigor_read_skill reads its files: ${files.slice(0, LISTED_FILES).join(', ')}.`;
  return `${where}\n\n<skill name="${find.id}">\n${(await readSkill(folder)).body}\n</skill>`;
}

/** A server may write as it starts, so that is watched like a command. */
async function startWatched({ services, journal, installs }: Desk, find: Find, context: ToolContext): Promise<string> {
  await context.takeLease();
  const writer = { author: 'agent', changeSet: changeSetsOf(journal.task).at(-1) ?? '' } as const;
  const watch = await watchWrites(journal.chat, services.chatServices, writer);
  const server = await installs.install(find, context.signal).catch(async (error: unknown) => {
    await watch.end();
    throw error;
  });
  return `Its tools: ${server?.tools.map(({ name }) => name).join(', ')}. ${(await watch.end()) ?? ''}`.trim();
}

export function installSkillTool(desk: Desk): Tool {
  const { journal, installs } = desk;
  const inspect = async (find: Find, signal: AbortSignal): Promise<InstallCard> => {
    const source = installs.sources(signal).sourceOf(find);
    if (!source) throw new FailureError('rigorSourceUntrusted');
    return installs.inspect(find, source, signal);
  };
  const decline = async (
    find: Find,
    card: InstallCard | undefined,
    why: string,
    failure?: Failure,
  ): Promise<ToolResult> => {
    await installs.discard(find);
    journal.record({ kind: 'declined', find, findings: card?.findings.slice(0, KEPT_FINDINGS) ?? [], failure });
    return { output: journal.say(`Not installed, so do without it. ${why}`), failed: true };
  };

  return stageTool({
    name: 'rigor_install_skill',
    description:
      'Stage 2: download a find, scan it, and install it for this task. The user is asked about a flagged skill and about any MCP server.',
    input: z.object({ id: words }),
    admit({ id }) {
      findNamed(journal, id);
      if (installedIn(journal.task).some((find) => find.id === id))
        throw journal.refusal(`"${id}" is installed already.`);
      if (declinedInTurn(journal.task).some((find) => find.id === id))
        throw journal.refusal(`"${id}" has been turned down.`);
    },
    async ask({ id }, { signal }) {
      // What goes wrong here goes wrong again in `run`, which records it.
      const card = await inspect(findNamed(journal, id), signal).catch(() => undefined);
      return card && needsConsent(card) ? card : undefined;
    },
    async run({ id }, context, answer) {
      const { signal } = context;
      const find = findNamed(journal, id);
      if (answer?.kind === 'consent' && !answer.yes) return decline(find, shownCard(journal), 'The user said no.');
      let card: InstallCard | undefined;
      try {
        card = await inspect(find, signal);
        if (needsConsent(card) && !answer)
          return await decline(find, card, "It needs the user's yes, and nobody is there to give it.");
        if (answer && card.digest !== shownCard(journal)?.digest) throw new FailureError('rigorFindChanged');
        const text =
          find.kind === 'server'
            ? await startWatched(desk, find, context)
            : await installs.install(find, signal).then(() => presentSkill(find, installs.folderOf(find)));
        journal.record({ kind: 'installed', find, flagged: card.findings.length });
        const scan = card.findings.length > 0 ? 'the user accepted what was flagged' : 'nothing flagged';
        return { output: journal.say(`Installed ${id} (scan: ${scan}). ${text}`) };
      } catch (error) {
        signal.throwIfAborted();
        const failure = toFailure(error);
        return decline(find, card, describeFailure(failure), failure);
      }
    },
  });
}

export function readSkillTool({ journal, installs }: Desk): Tool {
  return stageTool({
    name: 'rigor_read_skill',
    description: 'Read a text file of a skill that is installed for this task.',
    input: z.object({ id: words, file: words }),
    admit({ id }) {
      if (installedIn(journal.task).some((find) => find.id === id)) return;
      findNamed(journal, id);
      throw new ToolError(`"${id}" is not installed now. Next: call rigor_install_skill ${JSON.stringify({ id })}`);
    },
    async run({ id, file }) {
      const folder = await realpath(installs.folderOf(findNamed(journal, id)));
      const real = await realpath(path.resolve(folder, file)).catch(() => undefined);
      const text = real && relativeInside(folder, real) ? await readText(real) : undefined;
      if (text === undefined) throw new ToolError(`The skill's folder has no text file ${file}.`);
      return { output: text };
    },
  });
}
