import { readdirSync, readFileSync, statSync } from 'node:fs';
import path from 'node:path';
import { beforeEach, expect, onTestFinished, test, vi } from 'vitest';
import { temporaryProject } from '#e2e/support/project.ts';
import { Keychain } from './keychain.ts';

// A stand-in, since the real keychain belongs to whoever runs the tests.
const system = vi.hoisted(() => ({ entries: new Map<string, string>(), opened: 0, works: true, real: false }));
vi.mock('@napi-rs/keyring', async (original) => ({
  AsyncEntry: await original<typeof import('@napi-rs/keyring')>().then(
    ({ AsyncEntry }) =>
      function open(...args: ConstructorParameters<typeof AsyncEntry>) {
        system.opened++;
        if (system.real) return new AsyncEntry(...args);
        if (!system.works) throw new Error('The keychain is locked.');
        const account = args[1];
        return {
          getPassword: async () => system.entries.get(account) ?? null,
          setPassword: async (secret: string) => void system.entries.set(account, secret),
          deleteCredential: async () => system.entries.delete(account),
        };
      },
  ),
}));

beforeEach(() => void Object.assign(system, { entries: new Map(), opened: 0, works: true, real: false }));

const fileIn = (folder: string) => path.join(folder, 'keys.json');

test('a secret goes to the keychain, and not into the data folder', async () => {
  const folder = temporaryProject();
  await new Keychain(folder).set('name', 'the-secret');

  const keychain = new Keychain(folder);
  expect(keychain.placeOf('name')).toBe('keychain');
  expect(await keychain.get('name')).toBe('the-secret');
  expect(readFileSync(fileIn(folder), 'utf8')).not.toContain('the-secret');

  await keychain.remove('name');
  expect(keychain.placeOf('name')).toBeUndefined();
  expect(system.entries.size).toBe(0);
});

test('another data folder neither sees nor replaces it, and does not open the keychain to find out', async () => {
  const [mine, other] = [new Keychain(temporaryProject()), new Keychain(temporaryProject())];
  await mine.set('name', 'mine');
  system.opened = 0;
  expect(await other.get('name')).toBeUndefined();
  await other.remove('name');
  expect(system.opened).toBe(0);

  await other.set('name', 'other');
  expect(await mine.get('name')).toBe('mine');
});

test('with no keychain, secrets that are set together all reach a private file', async () => {
  system.works = false;
  const folder = path.join(temporaryProject(), 'not made yet');
  const keychain = new Keychain(folder);
  await Promise.all([keychain.set('a', 'first'), keychain.set('b', 'second')]);

  expect(keychain.placeOf('a')).toBe('file');
  expect([await keychain.get('a'), await keychain.get('b')]).toEqual(['first', 'second']);
  expect(readdirSync(folder)).toEqual(['keys.json']);
  expect(statSync(fileIn(folder)).mode & 0o777).toBe(process.platform === 'win32' ? 0o666 : 0o600);

  system.works = true;
  await keychain.set('a', 'first');
  expect(keychain.secretsInFile()).toEqual(['second']);
});

test('a locked keychain is an error, not a missing secret', async () => {
  const keychain = new Keychain(temporaryProject());
  await keychain.set('name', 'the-secret');
  system.works = false;
  await expect(keychain.get('name')).rejects.toThrow('locked');
});

test('a damaged file is named but not quoted, and is kept when a new secret is set', async () => {
  const folder = temporaryProject({ 'keys.json': '{"name": the-secret' });
  const keychain = new Keychain(folder);
  await expect(keychain.get('name')).rejects.toMatchObject({ message: `${fileIn(folder)} is damaged.` });

  await keychain.set('name', 'new');
  expect(await keychain.get('name')).toBe('new');
  const kept = readdirSync(folder).filter((name) => name !== 'keys.json');
  expect(kept.map((name) => readFileSync(path.join(folder, name), 'utf8'))).toEqual(['{"name": the-secret']);
});

test.skipIf(process.platform !== 'linux')('Linux with no Secret Service counts as having no keychain', async () => {
  const folder = temporaryProject();
  system.real = true;
  vi.stubEnv('DBUS_SESSION_BUS_ADDRESS', `unix:path=${path.join(path.dirname(folder), 'no-bus')}`);
  onTestFinished(() => void vi.unstubAllEnvs());
  const keychain = new Keychain(folder);
  await keychain.set('name', 'the-secret');
  expect(keychain.placeOf('name')).toBe('file');
});
