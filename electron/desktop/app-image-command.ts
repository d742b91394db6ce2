import { lstat, readFile } from 'node:fs/promises';
import { homedir } from 'node:os';
import path from 'node:path';
import { FailureError, messageOf } from '#shared/domain/failure.ts';
import { writeAtomically } from '../platform/atomic-write.ts';

const HEADER = '#!/bin/sh\n# The command line of a Greenloop AppImage, written by its File menu.\n';
const LOAD =
  'void import(require("node:url").pathToFileURL(process.env.APPDIR + "/resources/app/build/greenloop.js").href)';

/**
 * The image is mounted at a new path each time, so code finds the command line there. Where the system forbids
 * Chromium's sandbox, the image's AppRun puts `--no-sandbox` first, which Node refuses, unless that is an argument
 * already. So here it is one, in the place of the script's name.
 */
function launcher(image: string): string {
  return `${HEADER}image='${image.replaceAll("'", String.raw`'\''`)}'
if [ ! -x "$image" ]; then
  printf 'greenloop: %s is gone. Start Greenloop, and install the command again from its File menu.\\n' "$image" >&2
  exit 2
fi
ELECTRON_RUN_AS_NODE=1 exec "$image" -e '${LOAD}' -- --no-sandbox "$@"
`;
}

/** An AppImage has no installer, so a menu item writes a launcher. Only an earlier one is replaced. Resolves to its path. */
export async function installAppImageCommand(image: string, home: string = homedir()): Promise<string> {
  const file = path.join(home, '.local', 'bin', 'greenloop');
  const present = await lstat(file).catch(() => undefined);
  const isOurs = present?.isFile() && (await readFile(file, 'utf8').catch(() => '')).startsWith(HEADER);
  if (present && !isOurs) throw new FailureError('commandInTheWay', { path: file });
  try {
    await writeAtomically(file, Buffer.from(launcher(image)), { executable: true });
    return file;
  } catch (error) {
    throw new FailureError('commandNotInstalled', { path: file, detail: messageOf(error) });
  }
}
