/**
 * Runs in the browser. It decodes an image, and answers with its size, a copy for a model, and a small copy to measure.
 * Drawing it anew also drops its metadata, which could date it.
 */
export const DECODE = `async ({ base64, isSvg, longestSide, sampleSide, mostBytes }) => {
  const bytes = Uint8Array.from(atob(base64), (character) => character.charCodeAt(0));
  async function openSvg() {
    const root = new DOMParser().parseFromString(new TextDecoder().decode(bytes), 'image/svg+xml').documentElement;
    const image = new Image();
    image.src = 'data:image/svg+xml;base64,' + base64;
    await image.decode();
    const sized = ['width', 'height'].some((name) => /^[^%]+$/.test(root.getAttribute(name) ?? ''));
    const box = root.viewBox?.baseVal;
    const { width, height } = !sized && box?.width > 0 && box.height > 0 ? box : image;
    return { image, width, height };
  }
  async function openBitmap() {
    const image = await createImageBitmap(new Blob([bytes]));
    return { image, width: image.width, height: image.height };
  }
  const { image, width, height } = await (isSvg ? openSvg() : openBitmap());
  function draw(source, side, smooth, white) {
    const scale = side / Math.max(width, height);
    const canvas = document.createElement('canvas');
    canvas.width = Math.max(1, Math.round(width * scale));
    canvas.height = Math.max(1, Math.round(height * scale));
    const context = canvas.getContext('2d');
    context.imageSmoothingEnabled = smooth;
    context.imageSmoothingQuality = 'high';
    context.fillStyle = '#fff';
    if (white) context.fillRect(0, 0, canvas.width, canvas.height);
    context.drawImage(source, 0, 0, canvas.width, canvas.height);
    return canvas;
  }
  const side = Math.min(longestSide, Math.max(width, height, isSvg ? 512 : 1));
  const large = draw(image, side, true, false);
  let url = draw(large, side, true, isSvg).toDataURL('image/png');
  if (url.length * 0.75 > mostBytes) url = draw(large, side, true, true).toDataURL('image/jpeg', 0.85);
  const small = draw(large, Math.min(sampleSide, side), false, false);
  const { data } = small.getContext('2d').getImageData(0, 0, small.width, small.height);
  const pixels = btoa(Array.from(data, (byte) => String.fromCharCode(byte)).join(''));
  return { width, height, copy: url.slice(url.indexOf(',') + 1), sample: { width: small.width, height: small.height, pixels } };
}`;
