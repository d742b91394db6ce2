import { existsSync } from 'node:fs';
import { Command, CommanderError, InvalidArgumentError, Option } from 'commander';
import { MODES } from '#shared/domain/approval.ts';
import { RIGOR_LEVELS } from '#shared/domain/rigor.ts';
import manifest from '../../package.json' with { type: 'json' };
import { closestName } from '../builds/config/closest-name.ts';
import type { CheckOptions } from './check.ts';
import type { FixOptions } from './fix.ts';
import { COMMAND_HELP, PROGRAM_HELP } from './help.ts';
import { EXIT, printFailures, printJson } from './output.ts';
import type { ParseOptions } from './parse.ts';
import type { RunOptions } from './run.ts';

function integer(min: number, max: number): (text: string) => number {
  return (text) => {
    if (/^-?\d+$/.test(text) && Number(text) >= min && Number(text) <= max) return Number(text);
    throw new InvalidArgumentError(`It must be a whole number from ${min} to ${max}.`);
  };
}

function nonEmpty(text: string): string {
  if (text.trim() === '') throw new InvalidArgumentError('It must not be empty.');
  return text;
}

const jsonOption = (): Option => new Option('--json', 'print one JSON document on stdout');
const modelOption = (): Option =>
  new Option('--model <provider/name>', 'the model; the provider is anthropic, openai, google or openai-compatible');

function withAgentOptions(command: Command): Command {
  const collect = (prefix: string, earlier: string[] = []): string[] => [...earlier, nonEmpty(prefix)];
  command.addOption(modelOption()).option('--allow <prefix>', 'allow commands that begin with it; repeatable', collect);
  const agents = [
    new Option('--agent <name>', 'an installed agent in place of the model; "greenloop doctor" lists them'),
    new Option('--agent-command <command>', 'any agent that speaks the Agent Client Protocol'),
    new Option('--agent-oneshot <command>', 'any command that takes the prompt as its last argument'),
  ];
  for (const option of agents) {
    const others = agents.filter((other) => other !== option).map((other) => other.attributeName());
    command.addOption(option.argParser(nonEmpty).conflicts(others));
  }
  return command.addOption(jsonOption());
}

/** Any word that is no command is taken for a folder. */
function refuseMisspelt(program: Command, word: string): void {
  const meant =
    !existsSync(word) &&
    closestName(
      word,
      program.commands.map((command) => command.name()),
    );
  if (meant) program.error(`error: '${word}' is neither a command nor a folder\n(Did you mean ${meant}?)`);
}

/** `greenloop help [command]`, unless there is a folder of that name to open. */
function withHelpAsFlag(args: string[]): string[] {
  const [first, ...rest] = args;
  return first === 'help' && !existsSync(first) ? [...rest, '--help'] : args;
}

/** Each command loads only when it is called, so that none pays for the others' imports. */
function createProgram(finish: (exitCode: number) => void): Command {
  const program = new Command('greenloop')
    .description("Keeps a project's builds green: a model fixes what breaks, and the builds judge the fix.")
    .version(manifest.version)
    .exitOverride()
    .enablePositionalOptions()
    .addHelpText('after', PROGRAM_HELP)
    .argument('[dir]', 'the project to open in the window; by default the current folder')
    .option('--welcome', 'with no folder given, start at the welcome screen')
    .addOption(modelOption())
    .action(
      async (dir: string | undefined, { welcome, model }: { welcome?: boolean; model?: string }, root: Command) => {
        if (dir !== undefined) refuseMisspelt(root, dir);
        finish(await (await import('./open.ts')).open({ dir: dir ?? (welcome ? undefined : '.'), model }));
      },
    );
  const onProject = (name: string, description: string): Command =>
    program.command(name).description(description).argument('[dir]', 'the project', '.');
  // `--model` may stand before the command too.
  const all = <Options>(command: Command): Options => command.optsWithGlobals() as Options;

  onProject('check', 'run the builds once, and list their problems')
    .addOption(jsonOption())
    .action(async (dir: string, options: CheckOptions) =>
      finish(await (await import('./check.ts')).check(dir, options)),
    );

  withAgentOptions(onProject('fix', 'fix what the builds find, until green or stuck')).action(
    async (dir: string, _, command: Command) =>
      finish(await (await import('./fix.ts')).fix(dir, all<FixOptions>(command))),
  );

  withAgentOptions(
    onProject('run', 'give the agent one task, and print its answer')
      .requiredOption('--prompt <text>', 'the message to the agent (required)', nonEmpty)
      .addOption(new Option('--mode <mode>', 'what the agent may do').choices(MODES).default('auto'))
      .addOption(
        new Option('--rigor <level>', 'prepare first, and have the work reviewed blind').choices(RIGOR_LEVELS),
      ),
  ).action(async (dir: string, _, command: Command) =>
    finish(await (await import('./run.ts')).run(dir, all<RunOptions>(command))),
  );

  program
    .command('parse')
    .description('print the problems in a build log from stdin')
    .option('--root <dir>', 'the folder that the build ran in; it need not exist', '.')
    .option('--exit-code <n>', "the build's exit code", integer(-(2 ** 31), 2 ** 32))
    .addOption(jsonOption())
    .action(async (options: ParseOptions) => finish(await (await import('./parse.ts')).parse(options)));

  program
    .command('scan-skill')
    .description("scan a skill's files for what could do harm")
    .argument('<dir>', "the skill's folder")
    .addOption(jsonOption())
    .action(async (dir: string, options: { json?: boolean }) =>
      finish(await (await import('./scan-skill.ts')).scanSkillCommand(dir, options)),
    );

  onProject('mcp', 'offer the builds and the cheat check over MCP').action(async (dir: string) =>
    finish(await (await import('./mcp.ts')).mcp(dir)),
  );

  program
    .command('doctor')
    .description('check the shell, terminal, git, browser, models and agents')
    .addOption(modelOption())
    .addOption(jsonOption())
    .action(async (_, command: Command) =>
      finish(await (await import('./doctor.ts')).doctor(all<{ model?: string; json?: boolean }>(command))),
    );

  onProject('serve', 'serve the window on loopback, for a browser')
    .option('--port <n>', 'the port; a free one by default', integer(0, 65_535))
    .addOption(modelOption())
    .action(async (dir: string, _, command: Command) =>
      finish(await (await import('./serve.ts')).serve({ dir, ...all<{ port?: number; model?: string }>(command) })),
    );
  for (const command of program.commands) command.addHelpText('after', COMMAND_HELP[command.name()] ?? '');
  return program;
}

/** Resolves to the exit code. */
export async function main(args: string[]): Promise<number> {
  let exitCode: number = EXIT.done;
  // A reader that has had enough, such as `head`, must not cut a rollback short.
  for (const stream of [process.stdout, process.stderr]) stream.on('error', () => undefined);
  try {
    await createProgram((code) => {
      exitCode = code;
    }).parseAsync(withHelpAsFlag(args), { from: 'user' });
    return exitCode;
  } catch (error) {
    if (error instanceof CommanderError && error.exitCode === 0) return EXIT.done;
    // Commander has printed its own complaint.
    const usage = error instanceof CommanderError && { code: 'usage', message: error.message.replace(/^error: /, '') };
    const reported = usage || printFailures((await import('../app/calls/call.ts')).failuresOf(error));
    if (args.includes('--json')) printJson({ error: reported });
    // Ctrl-C before the work began leaves it unfinished, and is no fault of usage.
    return ['taskStopped', 'taskInterrupted'].includes(reported.code) ? EXIT.problems : EXIT.unusable;
  }
}
