import { imageTypeOf } from '#shared/domain/image-type.ts';

/** Longer than any hash, key or identifier. */
const UNEXPLAINED_LENGTH = 1000;
const MEDIA =
  /^(wOF[F2]|OTTO|\0\x01\0\0|\0\0\x01\0|%PDF|ID3|RIFF|OggS|BM|.{4}ftyp|\s{0,9}<(svg|\?xml)|\{"version"|0\x82)/s;
const PACKED = /^(\x7fELF|MZ\x90|\xcf\xfa\xed\xfe|\x1f\x8b\x08|x[\x9c\xda])/;

/** In pieces, since matching one run of many megabytes would overflow the stack. */
const FORMS: [RegExp, (run: string) => Buffer][] = [
  [/(?:\\x|%)[\da-f]{2}(?:(?:\\x|%)[\da-f]{2}){7,8000}/gi, (run) => Buffer.from(run.replace(/\\x|%/gi, ''), 'hex')],
  [/\b(?:[\da-f]{2}){10,8000}/gi, (run) => Buffer.from(run, 'hex')],
  [/\b\d{2,3}(?:, ?\d{2,3}){9,8000}/g, (run) => Buffer.from(run.split(',').map(Number))],
];
const BASE64 = /[a-z\d+/]{16,64000}/gi;

export interface EncodedRun {
  run: string;
  /** What it says, if it is text. */
  text?: string;
  /** It is a program, or packed, or long with no sign of what it is. */
  opaque: boolean;
}

/** The runs of base64, hex and character codes in a statement, decoded. Images and fonts are left out. */
export function* encodedRuns(statement: string): Generator<EncodedRun> {
  for (const [form, decode] of FORMS) {
    for (const [run] of statement.matchAll(form)) yield { run, text: asText(decode(run)), opaque: false };
  }
  let end = -1;
  for (const { 0: run, index } of statement.matchAll(BASE64)) {
    const isRest = index === end;
    end = index + run.length;
    if (isRest) continue;
    const bytes = Buffer.from(run, 'base64');
    const head = bytes.toString('latin1', 0, 16);
    const isMedia = imageTypeOf(bytes) !== undefined || MEDIA.test(head);
    const mixed = /[a-z]/.test(run) && /[A-Z]/.test(run);
    const opaque = mixed && !isMedia && run.length >= (PACKED.test(head) ? 40 : UNEXPLAINED_LENGTH);
    yield { run, text: isMedia ? undefined : asText(bytes), opaque };
  }
}

function asText(bytes: Buffer): string | undefined {
  // PowerShell encodes UTF-16.
  const text = bytes.toString().replaceAll('\0', '');
  return (text.match(/[\p{Cc}\uFFFD](?<!\s)/gu)?.length ?? 0) <= text.length / 20 ? text : undefined;
}
