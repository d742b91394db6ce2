import path from 'node:path';
import { fileURLToPath } from 'node:url';

export interface LaunchArguments {
  /** Absolute. */
  folder?: string;
  model?: string;
  /** Started by the command line, so the environment is already the user's own. */
  fromTerminal: boolean;
}

/** A Linux file manager may name the folder by its URL. */
function pathOf(argument: string): string {
  try {
    return fileURLToPath(argument);
  } catch {
    return argument;
  }
}

/** Chromium and debuggers add switches anywhere, and under `electron .` the app's own path comes before the folder. */
export function parseLaunchArguments(argv: string[], defaultApp: boolean, cwd: string): LaunchArguments {
  const args = argv.slice(1);
  const folder = args.filter((arg) => !arg.startsWith('-'))[defaultApp ? 1 : 0];
  return {
    folder: folder ? path.resolve(cwd, pathOf(folder)) : undefined,
    model: args.find((arg) => arg.startsWith('--model='))?.slice('--model='.length),
    fromTerminal: args.includes('--from-terminal'),
  };
}
