import path from 'node:path';
import { type Failure, FailureError, toFailure } from '#shared/domain/failure.ts';
import type { McpServerView, McpSource, McpState } from '#shared/domain/mcp.ts';
import type { ChatScope } from '../../chat/services.ts';
import { CachedText } from '../../platform/cached-text.ts';
import { digest } from '../../platform/content-hash.ts';
import { type ConfiguredServer, changeServer, parseServers } from '../../tools/mcp/config-file.ts';
import { expandEntry, type McpEntry, targetOf } from '../../tools/mcp/entry.ts';
import { McpServer } from '../../tools/mcp/server.ts';
import type { Tool } from '../../tools/tool.ts';
import type { Project } from '../project.ts';
import { isSupervised, noteOnce } from './chat-notes.ts';
import type { Feature } from './feature.ts';

/** The files are looked at by the clock: one lies outside the project, and the other is often ignored by git. */
const POLL_MS = 1000;
/** OpenAI takes 128 tools in all. */
const MAX_TOOLS = 96;
const PROJECT_FILE = '.mcp.json';

type Listed = ConfiguredServer & { id: string; source: McpSource };

/** The servers of `.mcp.json` and the user's own: which of them may run, and what they add to a chat. */
export class McpFeature implements Feature {
  readonly #project: Project;
  readonly #files: Record<McpSource, string>;
  readonly #texts: CachedText<ConfiguredServer[] | Failure>;
  /** While a file is broken, as in the middle of an edit, its last good entries stay. */
  readonly #lastGood: Record<McpSource, ConfiguredServer[]> = { project: [], user: [] };
  /** By id: those that may run. */
  readonly #servers = new Map<string, McpServer>();
  readonly #ending = new Set<Promise<void>>();
  #listed: Listed[] = [];
  #reloaded: Promise<void> = Promise.resolve();
  #timer?: NodeJS.Timeout;
  #disposed = false;

  constructor(project: Project) {
    this.#project = project;
    this.#files = {
      project: path.join(project.root, PROJECT_FILE),
      user: path.join(project.app.dataFolder, 'mcp.json'),
    };
    this.#texts = new CachedText((text, file) =>
      parseServers(text, file === this.#files.project ? PROJECT_FILE : file).catch(toFailure),
    );
  }

  get view(): McpServerView[] {
    return this.#listed.map((listed): McpServerView => {
      const { id, name, source } = listed;
      if ('failure' in listed)
        return { id, name, source, state: 'invalid', failure: listed.failure, tools: [], warnings: [] };
      const server = this.#servers.get(id);
      const tools = server?.tools ?? [];
      const { warnings } = expandEntry(name, listed.entry, this.#project.env);
      if (server && this.#offered(server).length < tools.length) {
        warnings.push({ code: 'mcpTooManyTools', params: { name, limit: MAX_TOOLS } });
      }
      return {
        id,
        name,
        source,
        state: this.#heldBack(listed) ?? server?.state ?? 'idle',
        target: targetOf(listed.entry),
        tools: tools.map(({ ownName, description }) => ({ name: ownName, description: description.slice(0, 300) })),
        ...(server?.failure && { failure: server.failure, stderr: server.stderr }),
        warnings,
      };
    });
  }

  async open(): Promise<void> {
    await this.#reload();
    if (this.#project.app.host.attended) this.#timer = setInterval(() => void this.#reload(), POLL_MS).unref();
  }

  async tools(chat: ChatScope): Promise<Tool[]> {
    if (isSupervised(chat) || !this.#project.trust.trusted) return [];
    await this.#reload();
    await Promise.all(this.#allowed.map((server) => server.prepare()));
    if (this.#disposed) return [];
    for (const { failure, warnings } of this.view) {
      // The command line has no settings page to show warnings on.
      for (const news of [failure, ...(this.#project.app.host.attended ? [] : warnings)])
        if (news) noteOnce(chat, news);
    }
    return this.#allowed.flatMap((server) => this.#offered(server));
  }

  instructions(chat: ChatScope): string | undefined {
    if (isSupervised(chat)) return undefined;
    const said = this.#allowed.filter(({ instructions }) => instructions);
    return said
      .map(({ name, instructions }) => `The MCP server "${name}" says of its tools:\n${instructions}`)
      .join('\n\n');
  }

  /** An id whose entry has changed since the user saw it confirms nothing. */
  async confirm(ids: readonly string[]): Promise<void> {
    this.#project.requireTrust();
    this.#project.trust.confirm(ids.filter((id) => this.#listed.some((listed) => listed.id === id)));
    await this.#reload();
    this.#project.changed.emit();
  }

  async restart(id: string): Promise<void> {
    this.#project.requireTrust();
    await this.#reload();
    const server = this.#servers.get(id);
    if (server) return server.restart();
    const listed = this.#listed.find((other) => other.id === id);
    throw listed
      ? new FailureError('mcpUnconfirmed', { name: listed.name })
      : new FailureError('notFound', { name: id });
  }

  /** Adds one of the user's own and tries it, or with no entry removes it. */
  async change(name: string, entry: McpEntry | undefined): Promise<void> {
    await changeServer(this.#files.user, name, entry);
    await this.#reload();
    const added = this.#listed.find((listed) => listed.source === 'user' && listed.name === name);
    if (added && this.#project.trust.trusted) void this.#servers.get(added.id)?.prepare();
  }

  async dispose(): Promise<void> {
    this.#disposed = true;
    clearInterval(this.#timer);
    await this.#reloaded;
    await Promise.all([...this.#ending, ...Array.from(this.#servers.values(), (server) => server.dispose())]);
  }

  /** In the files' order. */
  get #allowed(): McpServer[] {
    return this.#listed.flatMap(({ id }) => this.#servers.get(id) ?? []);
  }

  /** Over the limit, the servers with the most tools give way, so that each is still there. */
  #offered(server: McpServer): Tool[] {
    const counts = this.#allowed.map(({ tools }) => tools.length);
    let share = MAX_TOOLS;
    while (counts.reduce((sum, count) => sum + Math.min(count, share), 0) > MAX_TOOLS) share--;
    return server.tools.slice(0, share);
  }

  /** Why a sound entry may not run. */
  #heldBack(listed: Listed & { disabled: boolean }): McpState | undefined {
    if (listed.disabled) return 'disabled';
    const { trust, app } = this.#project;
    if (listed.source === 'project') {
      // A call from a terminal is trust for that call.
      const confirmed = !app.host.attended || (trust.trusted && trust.preferences.commandIds.includes(listed.id));
      return confirmed ? undefined : 'unconfirmed';
    }
    const replaced = this.#listed.some(
      (other) => other.source === 'project' && other.name === listed.name && 'entry' in other && !this.#heldBack(other),
    );
    return replaced ? 'replaced' : undefined;
  }

  #reload(): Promise<void> {
    this.#reloaded = this.#reloaded.then(async () => {
      const listed = (await Promise.all([this.#read('project'), this.#read('user')])).flat();
      if (this.#disposed) return;
      const changed = listed.map(({ id }) => id).join() !== this.#listed.map(({ id }) => id).join();
      this.#listed = listed;
      this.#reconcile();
      if (changed) this.#project.changed.emit();
    });
    return this.#reloaded;
  }

  async #read(source: McpSource): Promise<Listed[]> {
    const file = this.#files[source];
    const read = (await this.#texts.read(file)) ?? [];
    if (Array.isArray(read)) this.#lastGood[source] = read;
    const faults = Array.isArray(read) ? [] : [{ name: path.basename(file), failure: read }];
    return [...faults, ...this.#lastGood[source]].map((server) => ({
      ...server,
      source,
      id: digest(['mcp', source, server]),
    }));
  }

  #reconcile(): void {
    const { root, env, app, changed } = this.#project;
    const wanted = this.#listed.flatMap((listed) => ('entry' in listed && !this.#heldBack(listed) ? listed : []));
    for (const [id, server] of this.#servers) {
      if (wanted.some((listed) => listed.id === id)) continue;
      this.#servers.delete(id);
      const ended: Promise<void> = server.dispose().finally(() => this.#ending.delete(ended));
      this.#ending.add(ended);
    }
    const options = { root, env, mask: (text: string) => app.models.mask(text), onChange: () => changed.emit() };
    for (const { id, name, entry } of wanted) {
      if (!this.#servers.has(id)) this.#servers.set(id, new McpServer(name, entry, options));
    }
  }
}
