import type { Terminal, TerminalExit, TerminalOptions } from '../../../electron/platform/terminal.ts';
import { World } from '../world.ts';

export * from '../../../electron/platform/terminal.ts';

async function run(options: TerminalOptions): Promise<TerminalExit> {
  const { command, signal } = options;
  const world = World.current;
  if (signal?.aborted) return { exitCode: null, ended: 'stopped' };
  const program = world.programs.get(command)?.();
  await world.pause(400, signal);
  // A process that is told to stop may still get its work in.
  if (signal?.aborted) await world.pause(20);
  const result = !signal?.aborted || world.chance.percent(30) ? program?.act() : undefined;
  const { output = '', exitCode = 0 } = result ?? {};
  options.onData(output);
  await world.pause(400, signal);
  program?.end?.();
  world.tell(`\`${command}\` ${signal?.aborted ? 'is stopped' : `exits ${exitCode}`}`);
  return signal?.aborted ? { exitCode: null, ended: 'stopped' } : { exitCode };
}

export function startTerminal(options: TerminalOptions): Terminal {
  return { write: () => undefined, exited: run(options) };
}
