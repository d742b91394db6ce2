import { chmodSync, mkdirSync, symlinkSync, writeFileSync } from 'node:fs';
import path from 'node:path';
import { generateAppRunScript } from 'app-builder-lib/out/targets/appimage/appImageUtil.js';
import { build, Platform } from 'electron-builder';
import { expect, test } from 'vitest';
import { CHECKOUT } from '#e2e/support/environment.ts';
import { temporaryProject } from '#e2e/support/project.ts';
import config from '../../build/packaging/config.js';
import { installAppImageCommand } from '../../electron/desktop/app-image-command.ts';
import { expectFixToWork, expectServeToWork, run } from './installed.ts';

/**
 * Stands in for an AppImage of the unpacked app, on a system that forbids Chromium's sandbox. It sets what the image's
 * runtime sets, and runs electron-builder's own AppRun.
 */
function appImageOf(unpacked: string): string {
  const image = path.join(unpacked, '..', 'Greenloop.AppImage');
  const names = { ProductName: 'Greenloop', ProductFilename: 'Greenloop', DesktopFileName: '', ResourceName: '' };
  const scripts = {
    [image]: `#!/bin/sh\nAPPIMAGE="$0" APPDIR="${unpacked}" exec "${unpacked}/AppRun" "$@"\n`,
    [path.join(unpacked, 'AppRun')]: generateAppRunScript({ ...names, ExecutableName: 'greenloop-desktop' }),
    [path.join(unpacked, 'unshare')]: '#!/bin/sh\nexit 1\n',
  };
  for (const [file, text] of Object.entries(scripts)) writeFileSync(file, text, { mode: 0o755 });
  return image;
}

/** Packs the real configuration around a stand-in for Electron's executable, which is this Node. */
test.skipIf(process.platform !== 'linux')(
  'the unpacked app has all that it loads by path',
  { timeout: 300_000 },
  async () => {
    const folder = temporaryProject({ 'stand-in/electron': `#!/bin/sh\nexec "${process.execPath}" "$@"\n` });
    const electronDist = path.join(folder, 'stand-in');
    chmodSync(path.join(electronDist, 'electron'), 0o755);
    const directories = { ...config.directories, output: path.join(folder, 'my release') };
    await build({
      projectDir: CHECKOUT,
      targets: Platform.LINUX.createTarget('dir'),
      config: { ...config, directories, electronDist, electronFuses: null },
    });

    const resources = path.join(directories.output, 'linux-unpacked', 'resources');
    const command = path.join(folder, 'bin', 'greenloop');
    mkdirSync(path.dirname(command));
    symlinkSync(path.relative(path.dirname(command), path.join(resources, 'bin', 'greenloop')), command);
    await expectFixToWork(command);
    await expectServeToWork(command);
    await expectFixToWork(await installAppImageCommand(appImageOf(path.dirname(resources)), folder));

    // What other systems and rarer paths load.
    const { dependencies } = await import('../../package.json', { with: { type: 'json' } }).then(
      (module) => module.default,
    );
    const loadable = Object.keys(dependencies).filter((name) => name !== '@vscode/tree-sitter-wasm');
    const script = `for (const name of ${JSON.stringify(loadable)}) await import(name); console.log('loaded')`;
    const { stdout } = await run(process.execPath, ['--input-type=module', '-e', script], {
      cwd: path.join(resources, 'app'),
    });
    expect(stdout).toBe('loaded\n');
  },
);
