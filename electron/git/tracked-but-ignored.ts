import { runGit } from './run-git.ts';

/** Files that were added with `git add -f`, or before a rule came to match them. Git does not ignore those. */
export async function trackedButIgnored(root: string, env: Record<string, string>): Promise<string[]> {
  const { stdout } = await runGit(['ls-files', '-z', '--cached', '--ignored', '--exclude-standard'], {
    cwd: root,
    env,
  });
  return stdout.split('\0').filter(Boolean);
}
