import chardet from 'chardet';
import iconv from 'iconv-lite';
import type { Codec } from './text-file.ts';

/** Only a codec that gives back the very same bytes is chosen, so a wrong guess can garble the view but no file. */
export function guessLegacyCodec(bytes: Buffer): Codec {
  const names = chardet.analyse(bytes.subarray(0, 65_536)).map(({ name }) => name);
  const codecs = names.filter((name) => iconv.encodingExists(name) && !/^utf/i.test(name)).map(iconvCodec);
  return codecs.find((codec) => codec.encode(codec.decode(bytes)).equals(bytes)) ?? iconvCodec('iso-8859-1');
}

function iconvCodec(encoding: string): Codec {
  return { encoding, decode: (bytes) => iconv.decode(bytes, encoding), encode: (text) => iconv.encode(text, encoding) };
}
