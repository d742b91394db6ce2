import { stat } from 'node:fs/promises';
import { homedir } from 'node:os';
import type { SkillsView } from '#shared/domain/skills.ts';
import type { ChatScope } from '../../chat/services.ts';
import type { Action } from '../../permissions/action.ts';
import { InstructionFiles } from '../../skills/instruction-files.ts';
import { LIMITS, openingTag, presentFiles } from '../../skills/instruction-text.ts';
import { findSkill, type InstalledSkill, SkillLibrary } from '../../skills/skill-library.ts';
import { describeSkills, presentSkill } from '../../skills/skill-text.ts';
import type { Tool } from '../../tools/tool.ts';
import type { Project } from '../project.ts';
import { isSupervised, noteOnce } from './chat-notes.ts';
import type { Feature } from './feature.ts';
import { skillLoader } from './use-skill.ts';

const AT_START =
  "The user's standing instructions for this project. Follow them, and those of a subfolder when a result brings them. Where they differ, the later one wins.";
const IN_SUBFOLDER =
  "The user's instructions for files in this folder. For those files they win over the earlier ones.";

/** What the user has written for the agent: instruction files and skills. */
export class SkillsFeature implements Feature {
  readonly library: SkillLibrary;
  readonly #files: InstructionFiles;

  constructor({ root, app }: Project) {
    const home = (process.platform === 'win32' ? app.env.USERPROFILE : app.env.HOME) || homedir();
    this.library = new SkillLibrary({ root, dataFolder: app.dataFolder, home });
    this.#files = new InstructionFiles(root);
  }

  async view(): Promise<SkillsView> {
    const [{ skills, faults }, files] = await Promise.all([this.library.load(), this.#files.atStart()]);
    return {
      skills: skills.map(({ name, description, source, file, pickedOnly }) => ({
        name,
        description,
        source,
        file,
        pickedOnly,
      })),
      faults,
      instructionFiles: presentFiles(files, LIMITS.atStart).map(({ file, importedBy, omitted }) => ({
        file,
        importedBy,
        omitted,
      })),
      userFolder: this.library.userFolder,
    };
  }

  tools(chat: ChatScope): Tool[] {
    if (isSupervised(chat) && chat.log.record.skill === undefined) return [];
    return [
      skillLoader(async () => {
        const { skills } = await this.library.load();
        const picked = pickedSkill(chat, skills);
        return skills.filter((skill) => skill === picked || !(skill.pickedOnly || isSupervised(chat)));
      }),
    ];
  }

  async instructions(chat: ChatScope): Promise<string> {
    const [files, skills] = await Promise.all([this.#files.atStart(), this.#skillText(chat)]);
    const blocks = presentFiles(files, LIMITS.atStart).map(({ block }) => block);
    return [blocks.length > 0 && AT_START, ...blocks, ...skills].filter(Boolean).join('\n\n');
  }

  /** The log says what the chat has been given, so that holds over a restart. */
  async afterCall({ log, supervisor }: ChatScope, action: Action): Promise<string | undefined> {
    if ((action.kind !== 'read' && action.kind !== 'write') || supervisor?.instructions !== undefined) return undefined;
    const { relative, absolute } = action.path;
    if (!relative || !(await stat(absolute).catch(() => undefined))?.isFile()) return undefined;
    const files = await this.#files.above(relative);
    if (files.length === 0) return undefined;
    const outputs = log.events
      .slice(log.events.findLastIndex(({ type }) => type === 'context.compacted') + 1)
      .flatMap((event) => (event.type === 'tool.finished' ? event.output : []));
    const fresh = files.filter((file) => {
      const tag = openingTag(file);
      return file.absolute !== absolute && !outputs.some((output) => output.includes(tag));
    });
    if (fresh.length === 0) return undefined;
    return [IN_SUBFOLDER, ...presentFiles(fresh, LIMITS.afterCall).map(({ block }) => block)].join('\n');
  }

  async #skillText(chat: ChatScope): Promise<(string | undefined)[]> {
    const name = chat.log.record.skill;
    if (isSupervised(chat) && name === undefined) return [];
    const { skills, faults } = await this.library.load();
    // The command line has no settings page to show them on.
    if (!chat.attended) for (const fault of faults) noteOnce(chat, fault);
    const picked = pickedSkill(chat, skills);
    if (name !== undefined && !picked) noteOnce(chat, { code: 'skillGone', params: { name } });
    return [
      isSupervised(chat) ? undefined : describeSkills(skills.filter((skill) => skill !== picked && !skill.pickedOnly)),
      picked && `The user picked this skill for the chat. Follow it.\n${await presentSkill(picked)}`,
    ];
  }
}

function pickedSkill({ log }: ChatScope, skills: readonly InstalledSkill[]): InstalledSkill | undefined {
  return log.record.skill === undefined ? undefined : findSkill(skills, log.record.skill);
}
