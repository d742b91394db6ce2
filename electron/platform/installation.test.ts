import { expect, test } from 'vitest';
import { ownAppImage } from './installation.ts';

test('an AppImage is ours only when we run from inside it', () => {
  const env = { APPIMAGE: '/apps/a.AppImage', APPDIR: '/tmp/.mount_a' };
  expect(ownAppImage(env, '/tmp/.mount_a/resources/app')).toEqual({ file: env.APPIMAGE, mount: env.APPDIR });
  expect(ownAppImage(env, '/opt/Greenloop/resources/app')).toBeUndefined();
  expect(ownAppImage({ APPDIR: env.APPDIR }, '/tmp/.mount_a/resources/app')).toBeUndefined();
});
