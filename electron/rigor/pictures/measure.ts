import type { Picture, Region, Swatch } from '#shared/domain/rigor.ts';

/** A small copy of a picture, four bytes a pixel. */
export interface Pixels {
  width: number;
  height: number;
  data: Uint8Array;
}

type Rgb = [number, number, number];

const MOST_COLOURS = 8;
const MOST_REGIONS = 10;
/** Colours nearer than this count as one. */
const SAME_COLOUR = 32;
const SMALLEST_SHARE = 0.004;
const TRANSPARENT = -1;

const distance = (a: Rgb, b: Rgb): number => Math.hypot(a[0] - b[0], a[1] - b[1], a[2] - b[2]);
const percent = (part: number): number => Math.round(part * 1000) / 10;

function coloursOf({ data }: Pixels): (Rgb | undefined)[] {
  return Array.from({ length: data.length / 4 }, (_, pixel) => {
    const [red = 0, green = 0, blue = 0, alpha = 0] = data.subarray(pixel * 4, pixel * 4 + 4);
    return alpha < 128 ? undefined : [red, green, blue];
  });
}

/** The commonest colours that differ visibly. Each is one that the picture really has. */
function mainColours(colours: readonly Rgb[]): Rgb[] {
  const largestFirst = (groups: Map<string, Rgb[]>): Rgb[][] =>
    [...groups.values()].sort((a, b) => b.length - a.length);
  const main: Rgb[] = [];
  for (const shades of largestFirst(Map.groupBy(colours, (rgb) => rgb.map((value) => value >> 4).join()))) {
    const rare = main.length > 0 && shades.length < colours.length * (SMALLEST_SHARE / 2);
    if (rare || main.length === MOST_COLOURS) break;
    const colour = largestFirst(Map.groupBy(shades, String))[0]?.[0];
    if (colour && main.every((other) => distance(other, colour) >= SAME_COLOUR)) main.push(colour);
  }
  return main;
}

function nearest(main: readonly Rgb[], colour: Rgb): number {
  const distances = main.map((other) => distance(other, colour));
  return distances.indexOf(Math.min(...distances));
}

/** The areas in which neighbouring pixels have one label. */
function* areasOf(labels: readonly number[], width: number): Generator<number[]> {
  const seen = new Uint8Array(labels.length);
  for (let start = 0; start < labels.length; start++) {
    if (seen[start]) continue;
    seen[start] = 1;
    const area = [start];
    for (const pixel of area) {
      const column = pixel % width;
      for (const next of [
        pixel - width,
        pixel + width,
        column > 0 ? pixel - 1 : -1,
        column < width - 1 ? pixel + 1 : -1,
      ]) {
        if (seen[next] !== 0 || labels[next] !== labels[start]) continue;
        seen[next] = 1;
        area.push(next);
      }
    }
    yield area;
  }
}

export function measure(pixels: Pixels): Pick<Picture, 'palette' | 'regions'> {
  const { width, height } = pixels;
  const colours = coloursOf(pixels);
  const main = mainColours(colours.filter((colour) => colour !== undefined));
  const labels = colours.map((colour) => (colour ? nearest(main, colour) : TRANSPARENT));
  const swatch = (label: number | undefined, count: number): Swatch => {
    const rgb = main[label ?? TRANSPARENT];
    return {
      colour: rgb ? `#${Buffer.from(rgb).toString('hex')}` : 'transparent',
      share: percent(count / labels.length),
    };
  };
  const region = (area: number[]): Region => {
    const columns = area.map((pixel) => pixel % width).sort((a, b) => a - b);
    const rows = area.map((pixel) => Math.floor(pixel / width)).sort((a, b) => a - b);
    const edge = (at: number, of: number): number => Math.round((at / of) * 100);
    return {
      ...swatch(labels[area[0] ?? 0], area.length),
      left: edge(columns[0] ?? 0, width),
      top: edge(rows[0] ?? 0, height),
      right: edge((columns.at(-1) ?? 0) + 1, width),
      bottom: edge((rows.at(-1) ?? 0) + 1, height),
    };
  };
  return {
    palette: [...Map.groupBy(labels, (label) => label)]
      .map(([label, all]) => swatch(label, all.length))
      .sort((a, b) => b.share - a.share),
    regions: [...areasOf(labels, width)]
      .filter(({ length }) => length >= labels.length * SMALLEST_SHARE)
      .sort((a, b) => b.length - a.length)
      .slice(0, MOST_REGIONS)
      .map(region),
  };
}

export function describePicture({ width, height, palette, regions }: Picture): string {
  return [
    `Size: ${width} x ${height} px.`,
    `Palette: ${palette.map(({ colour, share }) => `${colour} ${share}%`).join(', ')}.`,
    'Regions (x from the left, y from the top):',
    ...regions.map(
      (at) => `- ${at.colour}: x ${at.left}-${at.right}%, y ${at.top}-${at.bottom}%, ${at.share}% of the area`,
    ),
  ].join('\n');
}
