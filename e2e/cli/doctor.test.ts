import { chmodSync, existsSync } from 'node:fs';
import path from 'node:path';
import { describe, expect, onTestFinished, test } from 'vitest';
import { startScriptedModel } from '#e2e/model/scripted-model.ts';
import { barePath } from '#e2e/support/bare-path.ts';
import { runCli } from '#e2e/support/cli.ts';
import { temporaryProject } from '#e2e/support/project.ts';

const KEY = 'a-key-that-must-stay-0123456789';

async function doctor(env, programs = ['bash', 'git']) {
  const bin = temporaryProject({ gemini: '#!/bin/sh\n: > "$0.ran"\n', qwen: 'not a program' });
  chmodSync(path.join(bin, 'gemini'), 0o755);
  const { exitCode, stdout, stderr } = await runCli(['doctor', '--json'], {
    env: { PATH: barePath(bin, programs), GREENLOOP_AGENT_PATH: undefined, ...env },
  });
  const json = JSON.parse(stdout);
  expect(stdout + stderr).not.toContain(KEY);
  expect(existsSync(path.join(bin, 'gemini.ran'))).toBe(false);
  return {
    exitCode,
    json,
    ...Object.fromEntries(json.checks.map(({ name, status, detail }) => [name, `${status}: ${detail}`])),
  };
}

async function server(script = []) {
  const model = await startScriptedModel(script);
  onTestFinished(() => model.close());
  return model;
}

describe.skipIf(process.platform === 'win32')('doctor', () => {
  test('says what it found, and what is only absent is no failure', async () => {
    const report = await doctor({ ANTHROPIC_API_KEY: KEY }, ['bash']);
    expect(report).toMatchObject({
      exitCode: 0,
      shell: expect.stringMatching(/^ok: .*bash/),
      pty: expect.stringMatching(/^ok/),
      git: expect.stringMatching(/^warning: Git is not on the PATH/),
      models: expect.stringMatching(/^warning: No model[^]*ANTHROPIC_API_KEY/),
      agents: expect.stringMatching(/^ok: Installed: Gemini CLI \(--agent gemini\)\./),
    });
    expect(report.json.agents.filter(({ installed }) => installed).map(({ name }) => name)).toEqual(['gemini']);
  });

  test('tests a named model, and probes no other', async () => {
    const [named, other] = [await server([{ text: 'OK' }]), await server()];
    const report = await doctor({ ...named.env(), GREENLOOP_LOCAL_SERVERS: other.baseUrl });
    expect(report).toMatchObject({
      exitCode: 0,
      git: expect.stringMatching(/^ok/),
      models: expect.stringMatching(/^ok: openai-compatible\/scripted answers[^\n]*$/),
    });
    expect([named.requests.length, other.requests, other.rejections]).toEqual([1, [], []]);
  });

  test('exits 1 for a refused key, a wrong browser path and damaged settings, and goes through all the checks', async () => {
    const GREENLOOP_HOME = temporaryProject({ 'greenloop.db': 'not a database, by any means'.repeat(100) });
    const env = {
      ...(await server()).env(),
      GREENLOOP_API_KEY: KEY,
      GREENLOOP_BROWSER: '/no/such/browser',
      GREENLOOP_HOME,
    };
    const { exitCode, json } = await doctor(env);
    expect([exitCode, json.status]).toEqual([1, 'failed']);
    expect(json.checks.filter(({ status }) => status === 'failed').map(({ name }) => name)).toEqual([
      'browser',
      'models',
      'data',
    ]);
  });
});
