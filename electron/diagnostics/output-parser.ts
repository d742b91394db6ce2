import { MOST_DIAGNOSTICS, type ParsedOutput } from '#shared/domain/diagnostics.ts';
import { addCounts, Channel } from './channel.ts';
import { LineSplitter } from './line-splitter.ts';
import { OutputTail } from './output-tail.ts';
import { packageFolders } from './parsers/task-runners.ts';
import type { ProblemMatcher } from './problem-matcher.ts';
import { ProblemStore } from './problem-store.ts';
import { type Disk, ProjectPaths } from './project-paths.ts';
import { compileMatchers, isIgnored, ProjectPatterns } from './project-patterns.ts';
import type { ParserRule } from './rules.ts';
import { type Task, TaskPrefixes } from './task-prefixes.ts';

export interface ParserOptions extends Disk {
  root: string;
  /** Absolute. Relative paths in the output start here. Default: the root. */
  cwd?: string;
  rules?: ParserRule[];
  /** Compiled here, with no step before. */
  matchers?: ProblemMatcher[];
}

export interface OutputParser {
  write(chunk: string): void;
  /** What the complete lines so far show, for a process that is still running. It does not disturb the stream. */
  current(): ParsedOutput;
  /** Any code but 0 yields at least one error. Null: the process was killed. */
  end(exitCode: number | null): ParsedOutput;
}

/** No tool's message is longer, and it bounds the work that a pattern can do. */
const LONGEST_LINE = 4000;

function shortened(line: string): string {
  if (line.length <= LONGEST_LINE) return line;
  return `${line.slice(0, LONGEST_LINE / 2)}…${line.slice(-LONGEST_LINE / 2)}`.toWellFormed();
}

/** Turns the output of any command into diagnostics and test counts, as it streams. */
export function createOutputParser({ root, cwd, rules = [], matchers = [], ...disk }: ParserOptions): OutputParser {
  const paths = new ProjectPaths(root, cwd, disk);
  const store = new ProblemStore(paths);
  const tail = new OutputTail();
  const prefixes = new TaskPrefixes();
  const compiled = compileMatchers(matchers);
  const channels = new Map<Task | undefined, Channel>();

  function openChannel(task: Task | undefined): Channel {
    const path = paths.absolute(task?.folder ?? '.', paths.cwd);
    const guesses = task?.name === undefined ? [] : packageFolders(task.name, path);
    const patterns = rules.length + compiled.length > 0 ? new ProjectPatterns(rules, compiled) : undefined;
    const channel = new Channel(store, paths, { path, guesses }, patterns);
    channels.set(task, channel);
    return channel;
  }
  const main = openChannel(undefined);

  function readLine(text: string, clearsScreen: boolean): void {
    const line = shortened(text.trimEnd());
    tail.push(line);
    const task = prefixes.find(line);
    const channel = task ? (channels.get(task) ?? openChannel(task)) : main;
    if (clearsScreen) channel.clearScreen();
    channel.line(task ? line.slice(task.prefix.length + 1) : line);
  }

  const splitter = new LineSplitter(readLine);

  function result(failed: boolean): ParsedOutput {
    const diagnostics = store.diagnostics(failed, (text) => isIgnored(rules, text));
    const tests = [...channels.values()].map((channel) => channel.tests).reduce(addCounts);
    return tests ? { diagnostics, tests } : { diagnostics };
  }

  return {
    write: (chunk) => splitter.write(chunk),
    current: () => result(true),
    end(exitCode) {
      splitter.end();
      const output = result(exitCode !== 0);
      if (exitCode === 0 || output.diagnostics.some(({ severity }) => severity === 'error')) return output;
      return {
        ...output,
        diagnostics: [...output.diagnostics.slice(0, MOST_DIAGNOSTICS - 1), tail.toDiagnostic(exitCode)],
      };
    },
  };
}
