import { isUtf8 } from 'node:buffer';
import chardet from 'chardet';
import iconv from 'iconv-lite';
import type { Codec } from './text-file.ts';

const SAMPLE_WORDS = 2000;
/** Below this, a guess by the shape of the words gives way to chardet's statistics. */
const CONVINCING = 0.7;
const CYRILLIC_WORD = /(?<![\u0400-\u04ff])(?:[А-ЯЁІЇЄ]?[а-яёіїєґў]+|[А-ЯЁІЇЄ]+)(?![\u0400-\u04ff])|[«»–—№’…]/g;

/**
 * Source code has too little prose for chardet, which takes a Russian or Chinese comment for Latin-1. Each of these
 * matches what is natural in its encoding, in the decoded text or, where `bytes` is set, in the bytes themselves.
 */
const SHAPES: { encoding: string; natural: RegExp; bytes?: true }[] = [
  { encoding: 'windows-1251', natural: CYRILLIC_WORD },
  { encoding: 'cp866', natural: CYRILLIC_WORD },
  { encoding: 'euc-kr', natural: /(?:[\xb0-\xc8][\xa1-\xfe]){1,6}(?=[\0-\x7f]|$)/g, bytes: true },
  { encoding: 'gbk', natural: /[\xa1-\xa3\xb0-\xd7][\xa1-\xfe]/g, bytes: true },
  { encoding: 'shift_jis', natural: /[\u3000-\u30ff]+[\u4e00-\u9fff]{0,4}|[\u4e00-\u9fff]{1,4}(?=[\u3000-\u30ff])/g },
  { encoding: 'koi8-r', natural: CYRILLIC_WORD },
];

/** UTF-8 with stray bytes, each of which is shown as a private-use character and so survives an edit. */
const damagedUtf8: Codec = {
  encoding: 'utf-8',
  decode: (bytes) =>
    bytes
      .toString('latin1')
      .replace(/[\xc2-\xdf][\x80-\xbf]|[\xe0-\xef][\x80-\xbf]{2}|[\xf0-\xf4][\x80-\xbf]{3}|[\x80-\xff]/g, (run) => {
        const sequence = Buffer.from(run, 'latin1');
        return isUtf8(sequence) ? sequence.toString() : String.fromCharCode(...Array.from(sequence, (b) => 0xf700 + b));
      }),
  encode: (text) =>
    Buffer.concat(
      text
        .split(/([\uf780-\uf7ff])/)
        .map((piece, index) => (index % 2 ? Buffer.of(piece.charCodeAt(0) - 0xf700) : Buffer.from(piece))),
    ),
};

/** Only a codec that gives back the very same bytes is chosen, so a wrong guess can garble the view but no file. */
export function guessLegacyCodec(bytes: Buffer): Codec {
  for (const codec of candidates(bytes)) {
    if (codec.encode(codec.decode(bytes)).equals(bytes)) return codec;
  }
  return iconvCodec('iso-8859-1');
}

function* candidates(bytes: Buffer): Generator<Codec> {
  const words = bytes.toString('latin1').matchAll(/[A-Za-z]{0,12}[\x80-\xff][@-~\x80-\xff]{0,200}/g);
  const sample = Array.from(words.take(SAMPLE_WORDS), ([word]) => word).join(' ');
  const sampleBytes = Buffer.from(sample, 'latin1');

  const asUtf8 = damagedUtf8.decode(sampleBytes);
  if (share(asUtf8, /[\uf780-\uf7ff]/g) <= 0.3) yield damagedUtf8;

  // In a Latin script, accented letters stand alone or in pairs among plain ones.
  const latin =
    share(sample, /(?<=[A-Za-z])[\x80-\xff]{1,2}(?![\x80-\xff])|(?<![\x80-\xff])[\x80-\xff](?![\x80-\xff])/g) > 0.6;
  const statistics = chardet
    .analyse(sampleBytes)
    .filter(({ name }) => iconv.encodingExists(name) && !/^utf/i.test(name));
  const [likeliest] = statistics;
  if (likeliest && likeliest.confidence >= 60 && !latin) yield iconvCodec(likeliest.name);
  if (!latin) {
    yield* SHAPES.map(({ encoding, natural, bytes: raw }) => ({
      encoding,
      score: share(raw ? sample : iconv.decode(sampleBytes, encoding), natural),
    }))
      .filter(({ score }) => score >= CONVINCING)
      .sort((a, b) => b.score - a.score)
      .map(({ encoding }) => iconvCodec(encoding));
  }
  if (latin && sampleBytes.length < 200) yield iconvCodec('windows-1252');
  yield* statistics.map(({ name }) => iconvCodec(name));
}

/** How much of what is not ASCII in `text` is covered by `pattern`. */
function share(text: string, pattern: RegExp): number {
  const count = (part: string): number => part.replace(/[\0-\x7f]/g, '').length;
  return count(text.match(pattern)?.join('') ?? '') / Math.max(1, count(text));
}

function iconvCodec(encoding: string): Codec {
  return { encoding, decode: (bytes) => iconv.decode(bytes, encoding), encode: (text) => iconv.encode(text, encoding) };
}
