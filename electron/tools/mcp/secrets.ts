import { existsSync } from 'node:fs';
import path from 'node:path';
import { type Expansion, valuesOf } from './entry.ts';

const SECRET_NAME = /key|token|secret|pass|auth|credential|cookie/i;

/** Hiding `production`, `8080` or a folder's path would only garble what the server says. */
function isSecret(name: string, value: string): boolean {
  if (/^(true|false)$/i.test(value) || (path.isAbsolute(value) && existsSync(value))) return false;
  return SECRET_NAME.test(name) ? value.length >= 4 : value.length >= 8 && !/^[a-z]{1,15}(\/[a-z-]+)?$/.test(value);
}

/** Hides the values of an entry's headers and variables, should the server or an error repeat them. */
export function secretMask({ entry, read }: Expansion): (text: string) => string {
  const secrets = [...Object.entries(valuesOf(entry)), ...read]
    .flatMap(([name, value = '']) =>
      isSecret(name, value) ? [value, value.replace(/^(Bearer|Basic|Token) +(?=\S{4})/i, '')] : [],
    )
    .flatMap((value) => [value, JSON.stringify(value).slice(1, -1), encodeURIComponent(value.toWellFormed())])
    .sort((a, b) => b.length - a.length);
  return (text) => secrets.reduce((masked, secret) => masked.replaceAll(secret, '[hidden]'), text);
}
