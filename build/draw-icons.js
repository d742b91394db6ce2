// Draws everything in build/icons/. Run it after changing a shape: `node build/draw-icons.js`.
import { mkdirSync, writeFileSync } from 'node:fs';
import path from 'node:path';
import { ROOT } from './checkout.js';
import { encodeIco, encodePng } from './image-formats.js';

/** @typedef {(x: number, y: number) => boolean} Shape Whether a point of a 32 by 32 canvas lies inside. */
/** @typedef {[Shape, number]} Layer A shape and its colour. */

/** @type {(...shapes: Shape[]) => Shape} */
const union =
  (...shapes) =>
  (x, y) =>
    shapes.some((shape) => shape(x, y));

/** @type {(shape: Shape, hole: Shape) => Shape} */
const without = (shape, hole) => (x, y) => shape(x, y) && !hole(x, y);

/** @type {(shape: Shape, factor: number) => Shape} */
const scaled = (shape, factor) => (x, y) => shape(16 + (x - 16) / factor, 16 + (y - 16) / factor);

/** @type {(centreX: number, centreY: number, radius: number) => Shape} */
const disc = (centreX, centreY, radius) => (x, y) => Math.hypot(x - centreX, y - centreY) <= radius;

/** @type {(x1: number, y1: number, x2: number, y2: number, width: number) => Shape} */
const line = (x1, y1, x2, y2, width) => (x, y) => {
  const [dx, dy] = [x2 - x1, y2 - y1];
  const along = Math.min(1, Math.max(0, ((x - x1) * dx + (y - y1) * dy) / (dx * dx + dy * dy)));
  return disc(x1 + along * dx, y1 + along * dy, width / 2)(x, y);
};

/** @type {(degrees: number, radius: number) => [number, number]} Clockwise from three o'clock. */
const onCircle = (degrees, radius) => [
  16 + radius * Math.cos((degrees * Math.PI) / 180),
  16 + radius * Math.sin((degrees * Math.PI) / 180),
];

/** @type {(from: number, sweep: number, radius: number, width: number) => Shape} */
function arc(from, sweep, radius, width) {
  /** @type {Shape} */
  const band = (x, y) =>
    Math.abs(Math.hypot(x - 16, y - 16) - radius) <= width / 2 &&
    ((Math.atan2(y - 16, x - 16) * 180) / Math.PI - from + 720) % 360 <= sweep;
  return union(band, disc(...onCircle(from, radius), width / 2), disc(...onCircle(from + sweep, radius), width / 2));
}

/** @type {(width: number) => Shape} The loop, closed by a tick. */
const loop = (width) =>
  union(arc(-12, 309, 9, width), line(12.3, 15.7, 15.7, 19.1, width), line(15.7, 19.1, 24.5, 9.7, width));

const wrench = union(without(disc(21.5, 10.5, 8.5), line(22.5, 9.5, 30, 2, 6)), line(5.5, 26.5, 17, 15, 6.5));

const triangle = union(
  (x, y) => y <= 26 && Math.abs(x - 16) <= ((y - 5) * 12) / 21,
  line(16, 5, 28, 26, 5),
  line(28, 26, 4, 26, 5),
  line(4, 26, 16, 5, 5),
);

/** @type {Record<string, Layer>} macOS shows these in one colour, so each state has an outline of its own. */
const TRAY = {
  green: [scaled(loop(2.8), 1.38), 0x22b45e],
  building: [union(...[15, 105, 195, 285].map((from) => arc(from + 7, 46, 12.4, 4)), disc(16, 16, 4)), 0xe8a013],
  fixing: [wrench, 0x7b7ef0],
  needsYou: [without(triangle, union(line(16, 11.5, 16, 18, 3.6), disc(16, 23.6, 2.1))), 0xef4a4f],
};

/** @type {Shape} The margin and corners of a macOS app icon. */
const tile = (x, y) => Math.hypot(Math.max(0, Math.abs(x - 16) - 7), Math.max(0, Math.abs(y - 16) - 7)) <= 5.9;

/** @type {Layer[]} The top layer first. */
const APP = [
  [scaled(loop(2.6), 0.88), 0x3ddc84],
  [tile, 0x17171c],
];

const SAMPLES = 6;

/** @type {(layers: Layer[], size: number) => Buffer} */
function draw(layers, size) {
  const pixels = Buffer.alloc(size * size * 4);
  for (let pixel = 0; pixel < size * size; pixel++) {
    const colours = Array.from({ length: SAMPLES ** 2 }).flatMap((_, sample) => {
      const x = (pixel % size) + ((sample % SAMPLES) + 0.5) / SAMPLES;
      const y = Math.floor(pixel / size) + (Math.floor(sample / SAMPLES) + 0.5) / SAMPLES;
      return layers.find(([shape]) => shape((x * 32) / size, (y * 32) / size))?.[1] ?? [];
    });
    if (colours.length === 0) continue;
    const channels = [16, 8, 0].map((shift) => colours.reduce((sum, rgb) => sum + ((rgb >> shift) & 255), 0));
    const alpha = (255 * colours.length) / SAMPLES ** 2;
    pixels.set([...channels.map((sum) => sum / colours.length), alpha].map(Math.round), pixel * 4);
  }
  return encodePng(pixels, size);
}

const folder = path.join(ROOT, 'build', 'icons');
/** @type {(name: string, content: Buffer) => void} */
const save = (name, content) => writeFileSync(path.join(folder, name), content);

mkdirSync(folder, { recursive: true });
save('app.png', draw(APP, 512));
for (const [state, layer] of Object.entries(TRAY)) {
  save(`${state}.png`, draw([layer], 48));
  save(`${state}.ico`, encodeIco([16, 20, 24, 32, 48].map((size) => ({ size, png: draw([layer], size) }))));
  save(`${state}Template.png`, draw([[layer[0], 0]], 16));
  save(`${state}Template@2x.png`, draw([[layer[0], 0]], 32));
}
