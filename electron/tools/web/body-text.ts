import { isUtf8 } from 'node:buffer';
import { decodeText } from '../../platform/text-file.ts';
import type { Fetched } from './guarded-get.ts';

const DECLARED = /<meta\s[^<>]{0,200}charset\s*=\s*["']?([\w-]+)|^<\?xml\s[^<>]{0,100}encoding=["']([\w-]+)/i;

/** By the byte-order mark, the header, the document's own word, or else a guess. Undefined when it is not text. */
export async function bodyText({ body, contentType, cut }: Fetched): Promise<string | undefined> {
  const head = body.toString('latin1', 0, 4096);
  if (head.startsWith('%PDF-')) return undefined;
  const marked = /^(\xef\xbb\xbf|\xff\xfe|\xfe\xff)/.test(head);
  const inDocument = /html|xml|^$/i.test(contentType) ? DECLARED.exec(head) : null;
  const label = /charset\s*=\s*["']?([\w-]+)/i.exec(contentType)?.[1] ?? inDocument?.[1] ?? inDocument?.[2];
  // Servers that say Latin-1 by default often send UTF-8, and real Latin-1 is almost never valid as that.
  const mislabelled = /^(iso-8859-1|us-ascii)$/i.test(label ?? '') && isUtf8(body);
  const declared = marked || mislabelled ? undefined : decodeAs(label ?? 'utf-8', body, cut !== undefined);
  if (declared !== undefined && !declared.includes('\0')) return declared;
  return (await decodeText(body))?.text;
}

function decodeAs(label: string, body: Buffer, mayEndMidCharacter: boolean): string | undefined {
  try {
    return new TextDecoder(label, { fatal: true }).decode(body, { stream: mayEndMidCharacter });
  } catch {
    return undefined;
  }
}
