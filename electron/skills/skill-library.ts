import { readdir } from 'node:fs/promises';
import path from 'node:path';
import { type Failure, toFailure } from '#shared/domain/failure.ts';
import type { SkillSource } from '#shared/domain/skills.ts';
import { FORMATS_README } from '../builds/config/formats-readme.ts';
import { createPathJudge, type PathJudge } from '../permissions/judge-path.ts';
import { CachedText } from '../platform/cached-text.ts';
import { relativeInside } from '../platform/paths.ts';
import { parseSkill, SKILL_FILE, type Skill } from './skill-file.ts';

const PROJECT_FOLDERS = ['.greenloop/skills', '.agents/skills', '.claude/skills'];
const HOME_FOLDERS = ['.agents/skills', '.claude/skills'];

export interface InstalledSkill extends Skill {
  /** The name in its front matter, where that is not its folder's. */
  alias?: string;
  source: SkillSource;
  /** With links resolved. Absent for a built-in skill. */
  folder?: string;
  /** Its `SKILL.md`, as the user is shown it. */
  file?: string;
}

const BUILT_IN: InstalledSkill = {
  name: 'greenloop-config',
  description: 'The formats of .greenloop/: builds, deploy entries and scripts in build.yml, and parser rules.',
  body: FORMATS_README,
  pickedOnly: false,
  source: 'builtIn',
};

interface Found {
  /** The same for all the links to one skill. */
  identity: string;
  file: string;
  outcome: InstalledSkill | Failure;
}

/** The skills that a project's chats can use, as the disk has them now. */
export class SkillLibrary {
  readonly userFolder: string;
  readonly #root: string;
  readonly #places: { folder: string; source: SkillSource }[];
  readonly #files = new CachedText((text, file) => parseSkill(text, file).catch(toFailure));

  constructor({ root, dataFolder, home }: { root: string; dataFolder: string; home: string }) {
    this.#root = root;
    this.userFolder = path.join(dataFolder, 'skills');
    const own = [this.userFolder, ...HOME_FOLDERS.map((folder) => path.join(home, folder))];
    this.#places = [
      ...PROJECT_FOLDERS.map((folder) => ({ folder: path.join(root, folder), source: 'project' as const })),
      ...own.map((folder) => ({ folder, source: 'user' as const })),
    ];
  }

  /** Of two skills with one name, that of the earlier place wins. */
  async load(): Promise<{ skills: InstalledSkill[]; faults: Failure[] }> {
    const judge = await createPathJudge(this.#root);
    const places = this.#places.map(async ({ folder, source }) => {
      const names = (await readdir(folder).catch(() => [])).filter((name) => !name.startsWith('.')).sort();
      return Promise.all(names.map((name) => this.#find(path.join(folder, name), source, judge)));
    });
    const found = (await Promise.all(places)).flat().filter((entry) => entry !== undefined);

    const skills = new Map<string, InstalledSkill>();
    const faults: Failure[] = [];
    for (const links of Map.groupBy(found, ({ identity }) => identity).values()) {
      const { file, outcome } = links.find((link) => !('code' in link.outcome)) ?? (links[0] as Found);
      if ('code' in outcome) {
        faults.push({ code: outcome.code, params: { ...outcome.params, file } });
        continue;
      }
      const other = skills.get(outcome.name);
      if (!other) skills.set(outcome.name, outcome);
      // Some installers copy one skill into each agent's folder.
      else if (other.body !== outcome.body)
        faults.push({ code: 'skillNameTaken', params: { file, other: other.file ?? '' } });
    }
    if (!skills.has(BUILT_IN.name)) skills.set(BUILT_IN.name, BUILT_IN);
    return { skills: [...skills.values()], faults };
  }

  async #find(folder: string, source: SkillSource, judge: PathJudge): Promise<Found | undefined> {
    const names = await readdir(folder).catch((): string[] => []);
    const fileName = names.includes(SKILL_FILE) ? SKILL_FILE : names.find((name) => /^skill\.md$/i.test(name));
    if (!fileName) return undefined;
    const given = path.join(folder, fileName);
    const file = relativeInside(this.#root, given) ?? given;
    const [realFolder, real] = await Promise.all([judge(folder), judge(given)]).catch(() => []);
    if (!realFolder || !real) return { identity: given, file, outcome: { code: 'skillUnreadable' } };

    const identity = real.absolute;
    const leavesProject = source === 'project' && (real.relative === undefined || realFolder.relative === undefined);
    if (leavesProject || real.protected) return { identity, file, outcome: { code: 'skillLinkRefused' } };
    const skill = (await this.#files.read(given)) ?? { code: 'skillUnreadable' as const };
    if ('code' in skill) return { identity, file, outcome: skill };
    // The folder's name is the one that cannot be missing, misspelt or left over from a copy.
    const name = path.basename(folder);
    return {
      identity,
      file,
      outcome: { ...skill, name, alias: skill.name, source, folder: realFolder.absolute, file },
    };
  }
}

export function findSkill(skills: readonly InstalledSkill[], name: string): InstalledSkill | undefined {
  const loose = name.trim().toLowerCase();
  return (
    skills.find((skill) => skill.name === name) ??
    skills.find((skill) => skill.name.toLowerCase() === loose || skill.alias === loose)
  );
}
