import { imageTypeOf } from '#shared/domain/image-type.ts';
import { MAX_IMAGE_BYTES } from '#shared/domain/images.ts';

/** Providers refuse an image with a longer side. */
const LONGEST_SIDE = 8000;
/** More than any model looks at. */
const SHRUNK_SIDE = 3000;
const JPEG_QUALITY = 0.9;

function dataUrlOf(blob: Blob): Promise<string> {
  const reader = new FileReader();
  return new Promise((resolve, reject) => {
    reader.onload = () => resolve(reader.result as string);
    reader.onerror = () => reject(reader.error);
    reader.readAsDataURL(blob);
  });
}

function redraw(bitmap: ImageBitmap, scale: number, type: 'image/png' | 'image/jpeg'): Promise<Blob> {
  const scaled = (side: number) => Math.max(1, Math.round(side * scale));
  const canvas = new OffscreenCanvas(scaled(bitmap.width), scaled(bitmap.height));
  const context = canvas.getContext('2d');
  if (!context) throw new Error('There is no canvas to draw on.');
  if (type === 'image/jpeg') {
    // JPEG would turn what is transparent black, and dark text with it.
    context.fillStyle = 'white';
    context.fillRect(0, 0, canvas.width, canvas.height);
  }
  context.imageSmoothingQuality = 'high';
  context.drawImage(bitmap, 0, 0, canvas.width, canvas.height);
  return canvas.convertToBlob({ type, quality: JPEG_QUALITY });
}

async function shrink(bitmap: ImageBitmap): Promise<Blob> {
  let scale = Math.min(1, SHRUNK_SIDE / Math.max(bitmap.width, bitmap.height));
  let blob = await redraw(bitmap, scale, 'image/png');
  for (; blob.size > MAX_IMAGE_BYTES; scale *= 0.75) blob = await redraw(bitmap, scale, 'image/jpeg');
  return blob;
}

/** A `data:` URL that every provider takes: the file's own bytes if they will do. Rejects what is not an image. */
export async function prepareImage(file: Blob): Promise<string> {
  const bitmap = await createImageBitmap(file);
  try {
    const type = imageTypeOf(new Uint8Array(await file.slice(0, 12).arrayBuffer()));
    const fits = type && file.size <= MAX_IMAGE_BYTES && Math.max(bitmap.width, bitmap.height) <= LONGEST_SIDE;
    return await dataUrlOf(fits ? new Blob([file], { type }) : await shrink(bitmap));
  } finally {
    bitmap.close();
  }
}
