import { existsSync } from 'node:fs';
import { mkdir, readdir, rename } from 'node:fs/promises';
import path from 'node:path';
import type { Find, InstallCard, TrustedSource } from '#shared/domain/rigor.ts';
import { scanSkill } from '../../skills/scan/scan-skill.ts';
import type { McpServer } from '../../tools/mcp/server.ts';
import type { Tool } from '../../tools/tool.ts';
import type { RigorServices } from '../services.ts';
import { describeServer, startServer } from './servers.ts';
import { Sources } from './sources.ts';
import { digestTree, removeTree } from './tree.ts';

/** All that one chat's task has downloaded, installed and started. It lies in one folder, outside the project. */
export class Installs {
  readonly #services: RigorServices;
  readonly #folder: string;
  readonly #servers: McpServer[] = [];

  constructor(services: RigorServices, chatId: string) {
    this.#services = services;
    this.#folder = path.join(services.installFolder, chatId);
  }

  /** The chats that have something on the disk. */
  static async chatIds({ installFolder }: RigorServices): Promise<string[]> {
    return readdir(installFolder).catch(() => []);
  }

  get serverTools(): Tool[] {
    return this.#servers.flatMap(({ tools }) => tools);
  }

  sources(signal: AbortSignal): Sources {
    return new Sources(this.#services, path.join(this.#folder, 'sources'), signal);
  }

  folderOf({ id }: Find): string {
    return path.join(this.#folder, 'installed', id);
  }

  /** Downloads a find unless that has been done, and scans what is there now. */
  async inspect(find: Find, source: TrustedSource, signal: AbortSignal): Promise<InstallCard> {
    const staged = this.#stagedAt(find);
    try {
      if (!existsSync(staged)) await this.sources(signal).download(find, source, staged);
      return {
        kind: 'install',
        name: find.id,
        source: find.source.location,
        description: find.description,
        server: find.kind === 'server' ? await describeServer(staged) : undefined,
        digest: await digestTree(staged),
        findings: await scanSkill(staged, signal),
      };
    } catch (error) {
      await this.discard(find);
      throw error;
    }
  }

  discard(find: Find): Promise<void> {
    return removeTree(this.#stagedAt(find));
  }

  /** Moves what was inspected into its place. Resolves to the server, if it is one. */
  async install(find: Find, signal: AbortSignal): Promise<McpServer | undefined> {
    const folder = this.folderOf(find);
    await removeTree(folder);
    await mkdir(path.dirname(folder), { recursive: true });
    await rename(this.#stagedAt(find), folder);
    if (find.kind === 'skill') return undefined;
    try {
      const server = await startServer(this.#services.chatServices, `task-${find.id}`, folder, signal);
      this.#servers.push(server);
      return server;
    } catch (error) {
      await removeTree(folder);
      throw error;
    }
  }

  async remove(): Promise<void> {
    await Promise.all(this.#servers.splice(0).map((server) => server.dispose()));
    await removeTree(this.#folder);
  }

  #stagedAt({ id }: Find): string {
    return path.join(this.#folder, 'staged', id);
  }
}
