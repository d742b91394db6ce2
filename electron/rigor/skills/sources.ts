import { existsSync } from 'node:fs';
import { mkdir, readdir, rename } from 'node:fs/promises';
import path from 'node:path';
import { type Failure, FailureError, messageOf } from '#shared/domain/failure.ts';
import {
  type EntryOf,
  type Find,
  shownLocation,
  type TrustedSource,
  withoutCredentials,
} from '#shared/domain/rigor.ts';
import { runGit } from '../../git/run-git.ts';
import { digest } from '../../platform/content-hash.ts';
import { expandHome } from '../../platform/paths.ts';
import { readSkill, SKILL_FILE } from '../../skills/skill-file.ts';
import type { RigorServices } from '../services.ts';
import { keywordsOf, relevance } from './keywords.ts';
import { latestServer, type Registry, searchRegistry } from './registry.ts';
import { downloadServer } from './servers.ts';
import { copyTree, removeTree } from './tree.ts';

const SOURCE_MS = 120_000;
const DEEPEST = 5;
const MOST_FOLDERS = 5000;
const MOST_FINDS = 8;
const MOST_KEYWORDS = 6;
const LONGEST_DESCRIPTION = 240;

type Offer = Omit<Find, 'id'> & { name: string };

async function skillsUnder(root: string, source: TrustedSource): Promise<Offer[]> {
  const offers: Offer[] = [];
  const folders = ['.'];
  for (const folder of folders) {
    const absolute = path.join(root, folder);
    const entries = await readdir(absolute, { withFileTypes: true }).catch((error: unknown) => {
      if (folder === '.') throw error;
      return [];
    });
    const skill = entries.some(({ name }) => name === SKILL_FILE) && (await readSkill(absolute).catch(() => undefined));
    if (skill) offers.push({ kind: 'skill', name: skill.name, description: skill.description, source, path: folder });
    if (skill || folder.split('/').length >= DEEPEST) continue;
    const children = entries.filter((entry) => entry.isDirectory() && !/^(\.git|node_modules)$/.test(entry.name));
    folders.push(...children.slice(0, MOST_FOLDERS - folders.length).map(({ name }) => path.posix.join(folder, name)));
  }
  return offers;
}

/** The sources that the user trusts, as one task uses them. Repositories are cloned into `folder`. */
export class Sources {
  readonly #services: RigorServices;
  readonly #folder: string;
  readonly #signal: AbortSignal;

  constructor(services: RigorServices, folder: string, signal: AbortSignal) {
    this.#services = services;
    this.#folder = folder;
    this.#signal = signal;
  }

  /** A source that cannot be read is reported, and the others still count. `known` finds keep their ids. */
  async search(query: string, known: readonly Find[]): Promise<Pick<EntryOf<'search'>, 'looked' | 'finds'>> {
    const keywords = keywordsOf(query);
    const results = await Promise.all(
      this.#services
        .settings()
        .rigorSources.map(async (source): Promise<{ location: string; offers: Offer[]; failure?: Failure }> => {
          const location = shownLocation(source);
          try {
            return { location, offers: await this.#offers(source, keywords) };
          } catch (error) {
            this.#signal.throwIfAborted();
            const detail = withoutCredentials(messageOf(error)).slice(-400);
            return { location, offers: [], failure: { code: 'rigorSourceUnreadable', params: { detail } } };
          }
        }),
    );
    const best = results
      .flatMap(({ offers }) => offers)
      .map((offer) => ({
        offer,
        score: relevance(keywords, offer.name) + relevance(keywords, `${offer.name} ${offer.description}`),
      }))
      .filter(({ score }) => score > 0)
      .sort((a, b) => b.score - a.score)
      .slice(0, MOST_FINDS);
    const finds: Find[] = [];
    for (const { offer } of best) finds.push(this.#identify(offer, [...known, ...finds]));
    return { looked: results.map(({ location, failure }) => ({ location, failure })), finds };
  }

  /** Undefined once the user has ceased to trust it. */
  sourceOf({ source }: Find): TrustedSource | undefined {
    return this.#services
      .settings()
      .rigorSources.find((trusted) => trusted.kind === source.kind && shownLocation(trusted) === source.location);
  }

  async download(find: Find, source: TrustedSource, to: string): Promise<void> {
    try {
      if (source.kind !== 'registry') return await copyTree(path.join(await this.#rootOf(source), find.path), to);
      const server = await latestServer(this.#registry(source), find.path);
      await downloadServer(this.#services.chatServices, server, to, this.#signal);
    } catch (error) {
      this.#signal.throwIfAborted();
      const detail = withoutCredentials(messageOf(error));
      throw error instanceof FailureError ? error : new FailureError('rigorDownloadFailed', { detail });
    }
  }

  #identify({ name, ...offer }: Offer, taken: readonly Find[]): Find {
    const source = { ...offer.source, location: shownLocation(offer.source) };
    const same = taken.find((find) => find.path === offer.path && find.source.location === source.location);
    if (same) return same;
    // It names a folder too.
    const base =
      name
        .toLowerCase()
        .replace(/[^\p{L}\p{N}]+/gu, '-')
        .slice(0, 60)
        .replace(/^-|-$/g, '') || 'skill';
    let id = base;
    for (let serial = 2; taken.some((find) => find.id === id); serial++) id = `${base}-${serial}`;
    // No scan has seen this text yet.
    const description = offer.description.replace(/[\p{Cc}\p{Default_Ignorable_Code_Point}]+/gu, ' ');
    return { ...offer, id, source, description: description.slice(0, LONGEST_DESCRIPTION).toWellFormed() };
  }

  async #offers(source: TrustedSource, keywords: string[]): Promise<Offer[]> {
    if (source.kind !== 'registry') return skillsUnder(await this.#rootOf(source), source);
    const servers = await searchRegistry(this.#registry(source), keywords.slice(0, MOST_KEYWORDS));
    return servers.map(({ name, description = '' }) => ({
      kind: 'server',
      name: name.split('/').at(-1) ?? name,
      description,
      source,
      path: name,
    }));
  }

  #registry({ location }: TrustedSource): Registry {
    return { location, fetch: this.#services.fetch, signal: this.#limited() };
  }

  #limited(): AbortSignal {
    return AbortSignal.any([this.#signal, AbortSignal.timeout(SOURCE_MS)]);
  }

  async #rootOf({ kind, location }: TrustedSource): Promise<string> {
    const { env } = this.#services.chatServices;
    const place = expandHome(location, env.HOME);
    if (kind === 'folder') return place;
    // Named after the repository, since a skill at its root may take its name from its folder.
    const name = /([\w-][\w.-]*?)(\.git)?[\\/]*$/.exec(withoutCredentials(location))?.[1] ?? 'repository';
    const clone = path.join(this.#folder, digest(location), name);
    if (existsSync(clone)) return clone;
    await mkdir(path.dirname(clone), { recursive: true });
    const partial = `${clone}.partial`;
    await removeTree(partial);
    const settings = ['-c', `core.hooksPath=${path.join(this.#folder, 'no-hooks')}`, '-c', 'core.autocrlf=false'];
    await runGit(
      [
        ...settings,
        'clone',
        '--quiet',
        '--depth=1',
        '--no-local',
        '--no-recurse-submodules',
        '--template=',
        '--',
        place,
        partial,
      ],
      {
        cwd: this.#folder,
        env: { ...env, GIT_LFS_SKIP_SMUDGE: '1' },
        signal: this.#limited(),
      },
    );
    await rename(partial, clone);
    return clone;
  }
}
