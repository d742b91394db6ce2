import { stripVTControlCharacters } from 'node:util';
import { type Failure, type FailureCode, FailureError, toFailure } from '#shared/domain/failure.ts';
import { GitError } from './run-git.ts';

const LONGEST_DETAIL = 20_000;

/** By the first that matches. */
const CAUSES: [RegExp, FailureCode][] = [
  [/^spawn git ENOENT/, 'gitMissing'],
  [/^(fatal|error): .*(No space left on device|Disk quota exceeded|Out of diskspace)/im, 'gitDiskFull'],
  [/^(fatal|error): .*Unable to create '.*\.lock': File exists/m, 'gitLocked'],
  [/^(Author|Committer) identity unknown|^fatal: empty ident name/m, 'gitNoIdentity'],
  [/^error: gpg failed to sign|^fatal: failed to write commit object/m, 'gitSigningFailed'],
  [
    /^fatal: (could not read (Username|Password)|Authentication failed)|Permission denied \((publickey|password|keyboard)|^Host key verification failed/m,
    'gitNeedsCredentials',
  ],
  [/\[rejected\] .*\((fetch first|non-fast-forward)\)/, 'gitPushBehind'],
  [/\[remote rejected\]/, 'gitPushDeclined'],
  [/^fatal: (unable to access|Could not read from remote repository)/m, 'gitUnreachable'],
  [/would be overwritten by|^error: cannot pull with rebase/m, 'gitLocalChanges'],
  [/^CONFLICT \(/m, 'gitConflicts'],
];

function readable(output: string): string {
  const text = stripVTControlCharacters(output)
    .replaceAll('\r\n', '\n')
    // A remote's address may hold a token.
    .replace(/(?<=:\/\/)[^\s/@]+@/g, '');
  return text.length > LONGEST_DETAIL ? `…${text.slice(-LONGEST_DETAIL)}` : text;
}

/** Names the cause where git's output gives it away. `detail` is that output. */
export function gitFailure(error: unknown, otherwise: FailureCode = 'gitFailed'): Failure {
  if (!(error instanceof GitError)) return toFailure(error);
  const detail = readable(error.output);
  return { code: CAUSES.find(([pattern]) => pattern.test(detail))?.[1] ?? otherwise, params: { detail } };
}

/** For `catch`: a failure of git becomes an expected failure, and anything else stays what it is. */
export function explainGitError(error: unknown, otherwise?: FailureCode): never {
  throw error instanceof GitError ? FailureError.from(gitFailure(error, otherwise)) : error;
}

/** A list of files that fits in a sentence. */
export function someOf(files: readonly string[]): string {
  return [...files.slice(0, 5), ...(files.length > 5 ? ['…'] : [])].join(', ');
}
