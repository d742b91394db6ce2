/** A task whose lines a runner marks with a prefix, so that several can share the terminal. */
export interface Task {
  prefix: string;
  /** From the job's folder, when the runner tells it. */
  folder?: string;
  /** The package, when it tells only that. */
  name?: string;
}

const MOST_TASKS = 500;
const PNPM = /^([^\s$]{1,200}) ([\w:.-]{1,80})\$ \S/;
const TURBO = /^(([^\s:]{1,200}):\S{1,80}:) cache (?:miss|hit|bypass)/;
const YARN = /^(\[([^\s\]]{1,200})\]:) Process started/;
/** concurrently, by number or, once it has started a script, by name. */
const BRACKETS = /^(\[\d{1,2}\](?= |$)|\[[^\s\]]{1,80}\](?= > \S+@\S* \S))/;
const ANNOUNCES = /^(?:\[(?:\d\d?\]|[^\s\]]+\](?:: Process started| > ))|[^\s$]+(?: [\w:.-]+\$ |: cache ))/;

function announced(line: string): Task | undefined {
  const [, folder, script] = PNPM.exec(line) ?? [];
  if (folder !== undefined) return { prefix: `${folder} ${script}:`, folder };
  const [, prefix, name] = TURBO.exec(line) ?? YARN.exec(line) ?? BRACKETS.exec(line) ?? [];
  return prefix === undefined ? undefined : { prefix, name };
}

/** Learns the prefixes of pnpm, Turborepo, Yarn and concurrently from the line with which each starts a task. */
export class TaskPrefixes {
  readonly #tasks = new Map<string, Task>();

  /** The task that printed this line. */
  find(line: string): Task | undefined {
    const known = this.#tasks.size > 0 ? this.#known(line) : undefined;
    if (known || this.#tasks.size >= MOST_TASKS || !ANNOUNCES.test(line)) return known;
    const task = announced(line);
    if (task && !this.#tasks.has(task.prefix)) this.#tasks.set(task.prefix, task);
    return this.#known(line);
  }

  /** A prefix is one word or two. */
  #known(line: string): Task | undefined {
    const first = line.indexOf(' ');
    if (first === -1) return this.#tasks.get(line);
    const second = line.indexOf(' ', first + 1);
    return this.#tasks.get(line.slice(0, first)) ?? this.#tasks.get(second === -1 ? line : line.slice(0, second));
  }
}
