export type ImageType = 'image/png' | 'image/jpeg' | 'image/gif' | 'image/webp';

/** The lowest limit among the providers is 5 MB, in base64. */
export const MAX_IMAGE_BYTES = 3_750_000;
export const MAX_IMAGES = 8;

/** An image in the project's data folder, named by its content. */
export interface ImageRef {
  id: string;
  mediaType: ImageType;
}
