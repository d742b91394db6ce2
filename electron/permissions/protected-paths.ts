const FOLDERS = new Set(['.git', 'git~1', '.ssh', '.gnupg', '.aws']);
const SETTINGS = /(^|\/)(\.greenloop\/build\.ya?ml|\.mcp\.json)$/;
const ENVIRONMENT = /^\.env(rc)?($|[._-])|\.env$/;
const TEMPLATE = /(^|[._-])(example|sample|template|dist)(\.env)?$/;
const KEY = /^id_(rsa|dsa|ecdsa|ed25519)[\w-]*$|\.(pem|key|p8|p12|pfx|ppk|jks|keystore)$/;
const CREDENTIALS = new Set(['.netrc', '_netrc', '.git-credentials', '.pypirc', '.pgpass']);

/** Whether a path, by its name alone, is git's own data, something that Greenloop runs, or a secret. */
export function isProtectedName(file: string): boolean {
  const names = canonicalNames(file);
  const name = names.at(-1) ?? '';
  return (
    names.some((folder) => FOLDERS.has(folder)) ||
    SETTINGS.test(names.join('/')) ||
    (ENVIRONMENT.test(name) && !TEMPLATE.test(name)) ||
    KEY.test(name) ||
    CREDENTIALS.has(name)
  );
}

export function isParserName(file: string): boolean {
  return /(^|\/)\.greenloop\/[^/]*\.parser$/.test(canonicalNames(file).join('/'));
}

/**
 * Folds the spellings that some file system takes for one name: case, the invisible characters that HFS+ skips, and
 * the trailing dots, spaces and stream names that Windows drops.
 */
function canonicalNames(file: string): string[] {
  return file
    .normalize('NFKC')
    .toLowerCase()
    .replace(/\p{Cf}/gu, '')
    .split(/[\\/]/)
    .map((name) => name.replace(/:.*$/, '').replace(/(?<=[^. ])[. ]+$/, ''));
}
