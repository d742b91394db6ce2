import { readFileSync } from 'node:fs';
import { expect, test } from 'vitest';
import type { BuildState } from '#shared/domain/jobs.ts';
import type { ProjectView } from '#shared/domain/project.ts';
import { translator } from '#shared/i18n/translator.ts';
import { trayIcon } from './icons.ts';
import { TRAY_STATES, trayStatus } from './tray-status.ts';

const t = translator('en');

function project(name: string, builds: BuildState[], autofix = 'off', more: object = {}): ProjectView {
  return {
    id: name,
    name,
    jobs: [...builds.map((state) => ({ kind: 'build', state })), { kind: 'script', state: 'failed' }],
    autofix: { enabled: autofix !== 'off', status: { kind: autofix } },
    trust: { trusted: true, pending: [] },
    config: { failures: [] },
    chats: [],
    ...more,
  } as ProjectView;
}

test.each<[BuildState[], string, string]>([
  [['passed', 'warnings', 'idle'], 'off', 'green'],
  [['passed'], 'waitingForQuiet', 'green'],
  [['passed', 'queued'], 'off', 'building'],
  [['failed', 'running'], 'waitingForBuilds', 'building'],
  [['failed'], 'waitingForQuiet', 'fixing'],
  [['failed'], 'fixing', 'fixing'],
  [['running'], 'checking', 'fixing'],
  [['failed', 'blocked'], 'off', 'needsYou'],
  [['failed'], 'idle', 'needsYou'],
  [['failed'], 'waitingForGit', 'needsYou'],
  [['failed'], 'waitingForAnswer', 'needsYou'],
  [['warnings', 'running'], 'needsYou', 'needsYou'],
])('builds %j with autofix %s show as %s', (builds, autofix, state) => {
  expect(trayStatus([project('shop', builds, autofix)], t).state).toBe(state);
});

test.each([
  { trust: { trusted: true, pending: [{}] } },
  { config: { failures: [{}] } },
  { jobs: [{ kind: 'build', state: 'idle', run: {} }] },
  { chats: [{ activity: { kind: 'waitingForAnswer' } }] },
])('a green project with %j needs the user', (more) => {
  expect(trayStatus([project('shop', ['passed'], 'off', more)], t).state).toBe('needsYou');
});

test('the most urgent state wins, and names its projects', () => {
  const projects = [
    project('a', ['running']),
    project('b', ['failed']),
    project('c', ['passed']),
    project('d', ['failed']),
  ];
  expect(trayStatus(projects, t)).toEqual({ state: 'needsYou', label: 'Needs you: b, d' });
});

test('only builds that ran are called green', () => {
  expect(trayStatus([], t).label).toBe('No builds to watch');
  expect(trayStatus([project('a', ['idle'])], t).label).toBe('No builds to watch');
  expect(trayStatus([project('a', ['passed'])], translator('ru')).label).toBe('Все сборки зелёные');
});

test.each(['linux', 'darwin', 'win32'] as const)('each state has an icon of its own on %s', (platform) => {
  const files = TRAY_STATES.map((state) => trayIcon(state, platform));
  if (platform === 'darwin') files.push(...files.map((file) => file.replace('Template.png', 'Template@2x.png')));
  expect(new Set(files.map((file) => readFileSync(file, 'base64'))).size).toBe(files.length);
});
