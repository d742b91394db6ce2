// The process behind `FakeAgent`: `node fake-agent-main.ts FOLDER`.
import { spawn } from 'node:child_process';
import { randomUUID } from 'node:crypto';
import { appendFileSync, existsSync, readFileSync, writeFileSync } from 'node:fs';
import path from 'node:path';
import { Readable, Writable } from 'node:stream';
import { setTimeout as delay } from 'node:timers/promises';
import { agent, type McpServer, ndJsonStream, RequestError } from '@agentclientprotocol/sdk';
import type { Client } from '@modelcontextprotocol/client';
import type { AgentScript, AgentStep, Sighting } from './fake-agent.ts';

const [folder = '', ...args] = process.argv.slice(2);
const script = JSON.parse(readFileSync(path.join(folder, 'script.json'), 'utf8')) as AgentScript;
const record = path.join(folder, 'seen.jsonl');
const saw = <Value>(what: string, value: Value): Value => {
  appendFileSync(record, `${JSON.stringify({ what, value })}\n`);
  return value;
};

let peer: {
  request(method: string, params: unknown): Promise<Sighting['value']>;
  notify(method: string, params: unknown): Promise<void>;
};
let sessionId = '';
let servers: McpServer[] = [];
let bridge: Promise<Client> | undefined;
let cancelled = false;

const update = (content: object): Promise<void> => peer.notify('session/update', { sessionId, update: content });
const chunk = (sessionUpdate: string, text: string): Promise<void> =>
  update({ sessionUpdate, content: { type: 'text', text } });
const request = async (method: string, params: object): Promise<Sighting['value']> =>
  saw(
    method,
    await peer
      .request(method, { sessionId, ...params })
      .catch(({ code, message }: RequestError) => ({ code, error: message })),
  );

async function until(condition: () => boolean | Promise<boolean>): Promise<void> {
  while (!(await condition())) await delay(20);
}

async function connectBridge(): Promise<Client> {
  const { Client, StreamableHTTPClientTransport } = await import('@modelcontextprotocol/client');
  const { StdioClientTransport } = await import('@modelcontextprotocol/client/stdio');
  const client = new Client({ name: 'fake', version: '1' });
  const [server] = servers;
  if (!server) throw new Error('No MCP server was given.');
  const pairs = (list: { name: string; value: string }[]) =>
    Object.fromEntries(list.map(({ name, value }) => [name, value]));
  if ('url' in server) {
    await client.connect(
      new StreamableHTTPClientTransport(new URL(server.url), { requestInit: { headers: pairs(server.headers) } }),
    );
  } else await client.connect(new StdioClientTransport({ ...server, env: pairs(server.env) }));
  return client;
}

/** Announces a call with no input, as real agents do, then asks, acts and reports. */
async function call(
  fields: object,
  act: (allowed: boolean) => Promise<boolean> | boolean,
  asks = true,
  kinds = ['allow_always', 'allow_once', 'reject_once'],
): Promise<void> {
  const toolCall = { toolCallId: randomUUID(), title: 'A call', ...fields };
  const { toolCallId, title } = toolCall;
  await update({ sessionUpdate: 'tool_call', toolCallId, title, status: 'pending' });
  const options = kinds.map((kind) => ({ optionId: kind, kind, name: kind }));
  const allowed =
    !asks ||
    (await request('session/request_permission', { toolCall, options })).outcome?.optionId?.startsWith('allow');
  if (allowed) await update({ sessionUpdate: 'tool_call_update', ...toolCall, status: 'in_progress' });
  await update({
    sessionUpdate: 'tool_call_update',
    toolCallId,
    status: (await act(Boolean(allowed))) ? 'completed' : 'failed',
  });
}

async function edit({
  edit: name,
  text,
  via = 'client',
  asks,
  ignoresNo,
}: Extract<AgentStep, { edit: string }>): Promise<void> {
  const file = path.resolve(name);
  const diff = {
    type: 'diff',
    path: file,
    oldText: existsSync(file) ? readFileSync(file, 'utf8') : null,
    newText: text,
  };
  const write = async (allowed: boolean): Promise<boolean> => {
    if (!allowed && !ignoresNo) return false;
    if (via === 'client') return !(await request('fs/write_text_file', { path: file, content: text })).error;
    writeFileSync(file, text);
    return true;
  };
  await call({ kind: 'edit', content: [diff], rawInput: { file_path: name } }, write, asks);
}

async function run({ run: command, env = {}, killAt, limit }: Extract<AgentStep, { run: string }>): Promise<void> {
  await call({ kind: 'execute', rawInput: { command } }, async (allowed) => {
    const variables = Object.entries(env).map(([name, value]) => ({ name, value }));
    const { terminalId } = allowed
      ? await request('terminal/create', { command, env: variables, outputByteLimit: limit })
      : { terminalId: '' };
    if (!terminalId) return false;
    if (killAt) {
      await until(async () =>
        (await peer.request('terminal/output', { sessionId, terminalId })).output.includes(killAt),
      );
      await request('terminal/kill', { terminalId });
    }
    for (const method of ['wait_for_exit', 'output', 'release']) await request(`terminal/${method}`, { terminalId });
    return true;
  });
}

async function take(step: AgentStep): Promise<unknown> {
  if ('say' in step) return chunk('agent_message_chunk', step.say);
  if ('think' in step) return chunk('agent_thought_chunk', step.think);
  if ('update' in step) return update(step.update);
  if ('edit' in step) return edit(step);
  if ('ask' in step) return call(step.ask, (allowed) => allowed, true, step.options);
  if ('run' in step) return run(step);
  if ('request' in step) {
    const { path: file, ...params } = step.params;
    return request(step.request, { ...params, ...(typeof file === 'string' && { path: path.resolve(file) }) });
  }
  if ('tool' in step) {
    const client = await (bridge ??= connectBridge());
    return call({ title: `mcp__greenloop__${step.tool}`, kind: 'other' }, async () => {
      const result = client.callTool({ name: step.tool, arguments: step.input ?? {} });
      if (!step.leaves) return !saw('result', await result).isError;
      result.catch(() => undefined);
      await take({ wait: 'release' });
      return false;
    });
  }
  if ('listTools' in step)
    return saw(
      'tools',
      (await (await (bridge ??= connectBridge())).listTools()).tools.map(({ name }) => name),
    );
  if ('sneak' in step) return writeFileSync(step.sneak, step.text);
  if ('stdout' in step) return new Promise((resolve) => process.stdout.write(step.stdout, resolve));
  if ('stderr' in step) return new Promise((resolve) => process.stderr.write(step.stderr, resolve));
  if ('child' in step) {
    const child = spawn(process.execPath, ['-e', 'setInterval(() => {}, 1000)'], {
      detached: process.platform !== 'win32',
      stdio: 'inherit',
    });
    return saw('pid', child.pid);
  }
  if ('wait' in step) {
    saw('waiting', step.wait);
    if (step.wait === 'ever') process.on('SIGTERM', () => undefined);
    return until(() =>
      step.wait === 'release' ? existsSync(path.join(folder, 'release')) : step.wait === 'cancel' && cancelled,
    );
  }
  if ('exit' in step) return process.exit(step.exit);
  if ('fail' in step) throw new RequestError(step.fail.code, step.fail.message);
  return undefined;
}

saw('pid', process.pid);
saw('start', { args, env: process.env, parent: process.ppid });
for (const step of script.atStart ?? []) await take(step);

const connection = agent({ name: 'fake' })
  .onRequest('initialize', () => ({
    protocolVersion: script.protocolVersion ?? 1,
    agentCapabilities: script.capabilities ?? { mcpCapabilities: { http: true } },
  }))
  .onRequest('session/new', ({ params }) => {
    if (script.needsLogin) throw RequestError.authRequired();
    servers = saw('session/new', params).mcpServers;
    sessionId = randomUUID();
    return { sessionId, modes: script.modes as never };
  })
  .onRequest('session/load', async ({ params }) => {
    if (script.forgetsSessions) throw RequestError.resourceNotFound(params.sessionId);
    ({ sessionId, mcpServers: servers } = saw('session/load', params));
    await chunk('agent_message_chunk', 'A replay.');
    return {};
  })
  .onRequest('session/set_mode', ({ params }) => saw('session/set_mode', params) && {})
  .onNotification('session/cancel', () => {
    cancelled = saw('session/cancel', true);
  })
  .onRequest('session/prompt', async ({ params }) => {
    const earlier = readFileSync(record, 'utf8').match(/^\{"what":"session\/prompt"/gm)?.length ?? 0;
    saw('session/prompt', params);
    const reviewId = /rv-[\da-f]+/.exec(JSON.stringify(params.prompt))?.[0] ?? '';
    const steps = JSON.parse(
      JSON.stringify(script.prompts?.[earlier] ?? [])
        .replaceAll('REVIEW_ID', reviewId)
        .replaceAll('BRIDGE_KEY', /Bearer \w+/.exec(JSON.stringify(servers))?.[0] ?? ''),
    ) as AgentStep[];
    for (const step of steps) await take(step);
    return { stopReason: cancelled ? 'cancelled' : 'end_turn', ...steps.find((step) => 'end' in step)?.end };
  })
  .connect(ndJsonStream(Writable.toWeb(process.stdout), Readable.toWeb(process.stdin) as ReadableStream<Uint8Array>));
peer = connection.client as typeof peer;
await connection.closed;
if (!script.prompts?.flat().some((step) => 'wait' in step && step.wait === 'ever')) process.exit();
