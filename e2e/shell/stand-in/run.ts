// Takes the place of `electron .`: runs the built main bundle under Node, with the stand-in as `electron`.
import { readFileSync } from 'node:fs';
import { registerHooks } from 'node:module';
import path from 'node:path';
import { pathToFileURL } from 'node:url';
import { messageOf } from '#shared/domain/failure.ts';
import { CHECKOUT } from '../../support/environment.ts';
import { app } from './app.ts';
import { type Controls, controls } from './controls.ts';
import { desk, tellTest } from './desk.ts';

const standIn = new URL('./electron.ts', import.meta.url).href;
registerHooks({ resolve: (name, context, next) => next(name === 'electron' ? standIn : name, context) });
Object.assign(process, { defaultApp: true });

async function answer({ id, name, args }: { id: number; name: keyof Controls; args: unknown[] }): Promise<void> {
  try {
    tellTest({ id, value: await (controls[name] as (...args: unknown[]) => unknown)(...args) });
  } catch (error) {
    tellTest({ id, error: messageOf(error) });
  }
}
process.on('message', (message) => void answer(message as never));
// The test is over, or has died.
process.on('disconnect', () => app.quit());

const { main } = JSON.parse(readFileSync(path.join(CHECKOUT, 'package.json'), 'utf8')) as { main: string };
await import(pathToFileURL(path.join(CHECKOUT, main)).href);
// As in Electron, `ready` waits for the entry module.
desk.ready = true;
app.emit('ready');
