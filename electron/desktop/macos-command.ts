import { execFile } from 'node:child_process';
import { lstat, mkdir, rm, symlink } from 'node:fs/promises';
import path from 'node:path';
import { promisify } from 'node:util';
import { FailureError, messageOf } from '#shared/domain/failure.ts';
import { errorCode } from '../platform/paths.ts';

const COMMAND_LINK = '/usr/local/bin/greenloop';

/** The paths go in as arguments, so nothing in them is script. */
const AS_ADMINISTRATOR = `on run {target, link, directory}
  do shell script "mkdir -p " & quoted form of directory & " && ln -sfn " & quoted form of target & " " & quoted form of link with administrator privileges
end run`;

/** macOS has no installer, so a menu item links the command line into the PATH. A file that is no link is not replaced. */
export async function installMacosCommand(resources: string, link: string = COMMAND_LINK): Promise<string> {
  const target = path.join(resources, 'bin', 'greenloop');
  if (/^\/Volumes\/|\/AppTranslocation\//.test(target)) throw new FailureError('commandNeedsMove');
  const present = await lstat(link).catch(() => undefined);
  if (present && !present.isSymbolicLink()) throw new FailureError('commandInTheWay', { path: link });
  try {
    await mkdir(path.dirname(link), { recursive: true });
    await rm(link, { force: true });
    await symlink(target, link);
  } catch (error) {
    const failed = (cause: unknown): Promise<never> =>
      Promise.reject(new FailureError('commandNotInstalled', { path: link, detail: messageOf(cause) }));
    if (errorCode(error) !== 'EACCES') return failed(error);
    await promisify(execFile)('/usr/bin/osascript', ['-e', AS_ADMINISTRATOR, target, link, path.dirname(link)]).catch(
      failed,
    );
  }
  return link;
}
