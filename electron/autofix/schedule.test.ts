import { expect, test } from 'vitest';
import { logKey } from './posted-problems.ts';
import { taskKeys } from './problems.ts';
import { nextStep } from './schedule.ts';

const DIAGNOSTICS = {
  failed: [{ severity: 'error', message: 'e' }],
  warnings: [{ severity: 'warning', message: 'w' }],
};
const needsYou = { build: 'a', reason: { code: 'taskStopped' } };
const [byProblems, byFiles] = taskKeys('a', 'files', DIAGNOSTICS.failed).map((key) => new Map([[key, needsYou]]));
const task = (build, severity = 'error') => ({ task: { build, severity } });
const review = (kind, note) => ({ promptBuilds: [{ name: 'r', kind, problems: DIAGNOSTICS.failed, note }] });
const status = (kind) => ({ status: { kind } });

test.each([
  [{ a: 'failed' }, { enabled: false }, status('off')],
  [{ a: 'failed', b: 'failed' }, {}, task('a')],
  [{ a: 'running', b: 'failed' }, {}, task('b')],
  [{ a: 'warnings', b: 'failed' }, {}, task('b')],
  [{ a: 'warnings', b: 'passed' }, {}, task('a', 'warning')],
  [{ a: 'warnings', b: 'running' }, {}, status('waitingForBuilds')],
  [{ a: 'warnings' }, { warnings: false }, status('green')],
  [{ a: 'failed' }, { chatBusy: true }, status('waitingForChat')],
  [{ a: 'failed' }, { gitOperation: 'rebase' }, status('waitingForGit')],
  [{ a: 'failed' }, { quietUntil: 101 }, status('waitingForQuiet')],
  [{ a: 'failed' }, { quietUntil: 100 }, task('a')],
  [{ a: 'failed' }, { tried: byProblems }, status('needsYou')],
  [{ a: 'failed' }, { tried: byFiles }, status('needsYou')],
  [{ a: 'failed', b: 'failed' }, { tried: byProblems }, task('b')],
  [{ a: 'failed', b: 'warnings' }, { tried: byProblems }, status('needsYou')],
  [{ a: 'failed', b: 'queued' }, { tried: byProblems }, status('needsYou')],
  [{ b: 'failed' }, { blockers: [needsYou] }, status('needsYou')],
  [{ a: 'passed', manual: 'failed' }, {}, status('green')],
  [{ a: 'passed', unconfirmed: 'idle' }, {}, status('untrusted')],
  [{ a: 'failed', unconfirmed: 'idle' }, {}, status('untrusted')],
  [{ a: 'failed' }, { configFailure: { code: 'configSyntax' } }, status('needsYou')],
  [{ a: 'idle' }, {}, status('idle')],
  [{}, {}, status('idle')],
  [{ a: 'passed' }, { enabled: false, blockers: [needsYou] }, status('needsYou')],
  [{ a: 'failed' }, { posted: { chatId: 'c', keys: new Set([logKey(DIAGNOSTICS.failed)]) } }, status('needsYou')],
  [{ a: 'failed' }, { offers: [needsYou] }, task('a')],
  [{ a: 'passed', manual: 'failed' }, review('due'), { promptBuild: 'r' }],
  [{ a: 'passed' }, { ...review('due'), quietUntil: 101 }, status('waitingForQuiet')],
  [{ a: 'running' }, review('due'), status('waitingForBuilds')],
  [{ a: 'failed' }, { ...review('due'), tried: byProblems }, status('needsYou')],
  [{ a: 'warnings' }, review('findings'), task('a', 'warning')],
  [{ a: 'passed' }, review('findings'), { task: { build: 'r', findings: true } }],
  [{ a: 'passed' }, review('findings', needsYou), status('needsYou')],
  [{ a: 'passed' }, review('running'), status('reviewing')],
  [{ a: 'passed' }, review('settled'), status('green')],
])('%j with %j', (states, more, expected) => {
  const builds = Object.entries(states).map(([name, state]) => ({
    name,
    state,
    inputs: 'files',
    manual: name === 'manual',
    confirmed: name !== 'unconfirmed',
    diagnostics: DIAGNOSTICS[state] ?? [],
  }));
  const calm = {
    enabled: true,
    warnings: true,
    tried: new Map(),
    blockers: [],
    chatBusy: false,
    quietUntil: 0,
    now: 100,
  };
  expect(nextStep({ ...calm, builds, ...more })).toMatchObject(expected);
});
