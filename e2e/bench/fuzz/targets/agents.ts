// No agent is started, and no call is carried out.
import assert from 'node:assert/strict';
import { PassThrough, Readable } from 'node:stream';
import type { ToolCallUpdate } from '@agentclientprotocol/sdk';
import { actionOf, shownCall } from '../../../../electron/engines/acp/judge-intent.ts';
import { messageStream } from '../../../../electron/engines/acp/message-stream.ts';
import { bridgedToolOf, intentsOf, mergeCall } from '../../../../electron/engines/acp/read-call.ts';
import { readReply } from '../../../../electron/rigor/review/opinion.ts';
import { defineTarget, JSON_WORDS, type MakeTarget, samplesOf } from '../target.ts';
import { isFree, smallProject } from './commands.ts';

async function readStream(chunks: string[]): Promise<{ messages: unknown[]; noise: string[] }> {
  const noise: string[] = [];
  const listener = {
    onMessage: () => undefined,
    onOverflow: () => undefined,
    onNoise: (line: string) => noise.push(line),
  };
  const { readable } = messageStream(Readable.from(chunks), new PassThrough(), listener);
  return { messages: await Array.fromAsync(readable), noise };
}

export const agentStream: MakeTarget = () =>
  defineTarget({
    samples: samplesOf(
      'Loading… {"jsonrpc":"2.0","id":1,"result":{"protocolVersion":1}}\r\n{ broken\n',
      '{"jsonrpc":"2.0","method":"session/update","params":{"update":{"sessionUpdate":"plan","entries":[]}}}\n{"id":2,"jsonrpc":"2.0","error":{"code":-32000}}',
    ),
    inputs: 4000,
    words: JSON_WORDS,
    longest: 256_000,
    parse: ({ text }) => readStream([text]),
    async check(read, { text }, random) {
      assert.deepEqual(await readStream(random.chunks(text)), read, 'the chunks make no difference');
      const last = { jsonrpc: '2.0', id: 9, result: {} };
      const { messages } = await readStream([`${text}\n${JSON.stringify(last)}\n`]);
      assert.deepEqual(messages.at(-1), last, 'no text hides the message after it');
    },
  });

const KINDS = ['read', 'edit', 'delete', 'move', 'search', 'execute', 'fetch', 'other'] as const;
const INPUTS = [
  '{"command": ["bash", "-lc", "ls api"], "args": [], "workdir": "api"}',
  '{"file_path": "a.txt", "paths": ["api/../a.txt", "file:///a"], "old_string": "a"}',
  '{"source": "a.txt", "destination": "api/b.txt"}',
  '{"pattern": "a", "url": "https://example.invalid/a", "cmd": "make", "args": ["test"]}',
  '*** Begin Patch\n*** Update File: a.txt\n',
];
const TITLES = ['Writing to `api/a.txt`', 'run_builds (greenloop MCP Server)', '[in api] (Builds it)'];

/** The protocol's library checks the shape of a call, and leaves its input and its title free. */
export const agentCalls: MakeTarget = (folder) => {
  const root = smallProject(folder);
  return defineTarget({
    samples: KINDS.flatMap((kind) => [
      ...INPUTS.map((text) => ({ text, kind, isTitle: false })),
      ...TITLES.map((text) => ({ text, kind, isTitle: true })),
    ]),
    inputs: 1500,
    words: JSON_WORDS,
    longest: 16_000,
    async parse({ text, kind, isTitle }) {
      const content: ToolCallUpdate['content'] = [{ type: 'content', content: { type: 'text', text } }];
      const call = mergeCall(undefined, {
        toolCallId: '1',
        kind,
        ...(isTitle ? { title: text, content } : { rawInput: text }),
      });
      bridgedToolOf(call);
      const judged = [];
      for (const intent of intentsOf(call, root)) {
        const [full, plan] = [await actionOf(root, 'full', intent), await actionOf(root, 'plan', intent)];
        judged.push({ intent, shown: shownCall(root, intent), full, plan });
      }
      return judged;
    },
    check(judged, { kind }) {
      assert.ok(judged.length > 0, 'every call has a meaning');
      const changes = kind === 'edit' || kind === 'delete' || kind === 'move' || kind === 'execute';
      for (const { intent, full, plan } of judged) {
        assert.ok(!changes || !isFree(plan, 'plan'), 'Plan mode lets no change through');
        const isUnread = changes && intent.kind === 'foreign' && !/MCP Server\)|^agent: mcp[_.]/.test(intent.name);
        assert.ok(!isUnread || !isFree(full, 'full'), 'a change that is not understood asks');
      }
    },
  });
};

export const reviews: MakeTarget = () =>
  defineTarget({
    samples: samplesOf(
      'Here it is:\n{"review_id": "rv", "winner": "b", "summary": "Fine.", "findings": [\n{"version": "A", "severity": "Major", "requirement": 2, "title": "Off", "detail": "By one."},\n{"version": "both", "severity": "minor", "requirement": null, "title": "Dull"}]}',
    ),
    inputs: 4000,
    words: JSON_WORDS,
    longest: 256_000,
    parse: ({ text }) => readReply(text, { id: 'rv', versions: 2, requirements: 3 }),
    check(verdict) {
      for (const { requirement = 1 } of verdict?.remarks ?? [])
        assert.ok([1, 2, 3].includes(requirement), 'a finding names a requirement of the brief');
    },
  });
