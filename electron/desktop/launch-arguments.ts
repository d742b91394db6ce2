import path from 'node:path';

export interface LaunchArguments {
  /** Absolute. */
  folder?: string;
  model?: string;
  /** Started by the command line, so the environment is already the user's own. */
  fromTerminal: boolean;
}

/** Chromium and debuggers add switches anywhere, and under `electron .` the app's own path comes before the folder. */
export function parseLaunchArguments(argv: string[], defaultApp: boolean, cwd: string): LaunchArguments {
  const args = argv.slice(1);
  const folder = args.filter((arg) => !arg.startsWith('-'))[defaultApp ? 1 : 0];
  return {
    folder: folder ? path.resolve(cwd, folder) : undefined,
    model: args.find((arg) => arg.startsWith('--model='))?.slice('--model='.length),
    fromTerminal: args.includes('--from-terminal'),
  };
}
