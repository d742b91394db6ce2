import { readFileSync, readlinkSync } from 'node:fs';
import path from 'node:path';
import { expect, test } from 'vitest';
import { temporaryProject } from '#e2e/support/project.ts';
import { installMacosCommand } from './macos-command.ts';

test.skipIf(process.platform === 'win32')(
  'the link is made and renewed, but no other file gives way to it',
  async () => {
    const root = temporaryProject({ 'other/greenloop': 'mine' });
    const link = path.join(root, 'bin', 'greenloop');
    await installMacosCommand('/Applications/Old.app/Contents/Resources', link);
    await installMacosCommand('/Applications/Мой Greenloop.app/Contents/Resources', link);
    expect(readlinkSync(link)).toBe('/Applications/Мой Greenloop.app/Contents/Resources/bin/greenloop');

    await expect(installMacosCommand('/Volumes/Greenloop/Greenloop.app', link)).rejects.toThrow('Applications');
    await expect(installMacosCommand('/a', path.join(root, 'other', 'greenloop'))).rejects.toThrow('in the way');
    expect(readFileSync(path.join(root, 'other', 'greenloop'), 'utf8')).toBe('mine');
  },
);
