import path from 'node:path';
import { type Environment, relativeInside } from './paths.ts';

/** This file is two folders down, both as a source and in the bundle. */
export const PACKAGE_ROOT: string = path.resolve(import.meta.dirname, '..', '..');

export interface AppImage {
  file: string;
  /** Where its files are for as long as this run lasts. */
  mount: string;
}

/** The AppImage that Greenloop runs from. The variables alone may be another app's, in whose terminal it started. */
export function ownAppImage({ APPIMAGE, APPDIR }: Environment, root: string = PACKAGE_ROOT): AppImage | undefined {
  const isOurs = APPIMAGE && APPDIR && relativeInside(APPDIR, root) === 'resources/app';
  return isOurs ? { file: APPIMAGE, mount: APPDIR } : undefined;
}
