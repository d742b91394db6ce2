import { isUtf8 } from 'node:buffer';
import { readFile, stat } from 'node:fs/promises';

const BOM = '\uFEFF';
const DEFAULT_MAX_BYTES = 16 * 1024 * 1024;
/** Control characters that text has no use for. */
const CONTROL = /[\0-\x06\x0e-\x19\x1c-\x1f]/g;

export interface Codec {
  encoding: string;
  decode(bytes: Buffer): string;
  encode(text: string): Buffer;
}

export interface DecodedText {
  /** Without the byte-order mark, and with line ends as they are. */
  text: string;
  encoding: string;
  /**
   * The bytes of `text` as this file would store it, byte-order mark included, or undefined if its encoding lacks one
   * of the characters. The file's own text always gives back the file's own bytes.
   */
  encode(text: string): Uint8Array | undefined;
}

const utf8: Codec = { encoding: 'utf-8', decode: (bytes) => bytes.toString(), encode: (text) => Buffer.from(text) };
const utf16le: Codec = {
  encoding: 'utf-16le',
  decode: (bytes) => bytes.toString('utf16le'),
  encode: (text) => Buffer.from(text, 'utf16le'),
};
const utf16be: Codec = {
  encoding: 'utf-16be',
  decode: (bytes) => utf16le.decode(Buffer.from(bytes).swap16()),
  encode: (text) => utf16le.encode(text).swap16(),
};

/** Undefined when the bytes are not text. */
export async function decodeText(content: Uint8Array): Promise<DecodedText | undefined> {
  const bytes = Buffer.from(content.buffer, content.byteOffset, content.byteLength);
  const codec = await detectCodec(bytes);
  if (!codec) return undefined;
  const whole = codec.decode(bytes);
  const bom = whole.startsWith(BOM) ? BOM : '';
  return {
    text: whole.slice(bom.length),
    encoding: codec.encoding,
    encode(text) {
      const encoded = codec.encode(bom + text);
      return codec.decode(encoded) === bom + text ? encoded : undefined;
    },
  };
}

/** Undefined when the file is binary, too large or not a regular file. Rejects as `fs` does when it is missing. */
export async function readText(file: string, maxBytes: number = DEFAULT_MAX_BYTES): Promise<string | undefined> {
  const stats = await stat(file);
  if (!stats.isFile() || stats.size > maxBytes) return undefined;
  return (await decodeText(await readFile(file)))?.text;
}

async function detectCodec(bytes: Buffer): Promise<Codec | undefined> {
  const wide = detectUtf16(bytes);
  if (wide) return wide;
  if (bytes.includes(0)) return undefined;
  if (isUtf8(bytes)) return utf8;
  const sample = bytes.toString('latin1', 0, 8192);
  if ((sample.match(CONTROL)?.length ?? 0) > Math.max(1, sample.length / 50)) return undefined;
  const { guessLegacyCodec } = await import('./legacy-encoding.ts');
  return guessLegacyCodec(bytes);
}

function detectUtf16(bytes: Buffer): Codec | undefined {
  if (bytes.length === 0 || bytes.length % 2 !== 0) return undefined;
  const sample = bytes.subarray(0, 8192);
  const marked = [utf16le, utf16be].find((codec) => codec.decode(sample.subarray(0, 2)) === BOM);
  if (marked) return marked.decode(sample).includes('\0') ? undefined : marked;
  if (!sample.includes(0)) return undefined;
  // With no mark, the right byte order is the one that turns the zero bytes into halves of ASCII characters.
  const asciiCount = (codec: Codec): number => codec.decode(sample).replace(/[^\t\r\n -~]/g, '').length;
  const codec = asciiCount(utf16le) >= asciiCount(utf16be) ? utf16le : utf16be;
  const plausible = asciiCount(codec) >= sample.length / 20 && !codec.decode(sample).match(CONTROL);
  return plausible && codec.decode(bytes).isWellFormed() ? codec : undefined;
}
