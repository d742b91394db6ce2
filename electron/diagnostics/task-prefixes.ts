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
const BRACKETS = /^(\[\d{1,2}\](?= |$)|\[[^\s\]]{1,80}\](?= > \S))/;
const NAMES = /^[>$] .*\bconcurrently .*?(?:-n|--names)[ =]["']?([^\s"']+)/;

/** A quick test that nearly every line fails: the first word opens with a mark, or the second is a telling one. */
const SECOND_WORD = /[\w:.-]+\$ |cache [mhb]/y;
function mayAnnounce(line: string): boolean {
  if (/^(?:[>$] |\[(?:\d\d?\]|[^\s\]]+\](?:: Process| > )))/.test(line)) return true;
  SECOND_WORD.lastIndex = line.indexOf(' ') + 1;
  return SECOND_WORD.test(line);
}

/** Learns the prefixes of pnpm, Turborepo, Yarn and concurrently from the line with which each starts a task. */
export class TaskPrefixes {
  readonly #tasks = new Map<string, Task>();

  /** The task that printed this line. */
  find(line: string): Task | undefined {
    const known = this.#tasks.size > 0 ? this.#known(line) : undefined;
    if (known || !mayAnnounce(line)) return known;
    this.#learn(line);
    return this.#known(line);
  }

  #learn(line: string): void {
    const [, folder, script] = PNPM.exec(line) ?? [];
    if (folder !== undefined) this.#add({ prefix: `${folder} ${script}:`, folder });
    for (const label of NAMES.exec(line)?.[1]?.split(',') ?? []) this.#add({ prefix: `[${label}]`, name: label });
    const [, prefix, name] = TURBO.exec(line) ?? YARN.exec(line) ?? BRACKETS.exec(line) ?? [];
    if (prefix === undefined) return;
    const task = { prefix, name };
    this.#add(task);
    // Turborepo speaks of the task "web:build" as "web#build".
    if (TURBO.test(line)) this.#add(task, prefix.replace(':', '#'));
  }

  #add(task: Task, prefix: string = task.prefix): void {
    if (this.#tasks.size < MOST_TASKS && !this.#tasks.has(prefix)) this.#tasks.set(prefix, task);
  }

  /** A prefix is one word or two. */
  #known(line: string): Task | undefined {
    const first = line.indexOf(' ');
    if (first === -1) return this.#tasks.get(line);
    const second = line.indexOf(' ', first + 1);
    return this.#tasks.get(line.slice(0, first)) ?? this.#tasks.get(second === -1 ? line : line.slice(0, second));
  }
}
