// An agent that knows only the protocol's documentation, and nothing of Greenloop: `node outside-agent.ts [dies]`.
import { readFileSync, writeFileSync } from 'node:fs';
import path from 'node:path';
import { Readable, Writable } from 'node:stream';
import { agent, ndJsonStream, PROTOCOL_VERSION } from '@agentclientprotocol/sdk';

const [style = ''] = process.argv.slice(2);
const FILE = 'src/a.ts';
let cwd = '';

agent({ name: 'outsider' })
  .onRequest('initialize', () => ({ protocolVersion: PROTOCOL_VERSION }))
  .onRequest('session/new', ({ params }) => {
    ({ cwd } = params);
    return { sessionId: 'only' };
  })
  .onRequest('session/prompt', async ({ params: { sessionId }, client }) => {
    const update = (content: object): Promise<void> =>
      client.notify('session/update', { sessionId, update: content as never });
    const file = path.join(cwd, FILE);
    const toolCallId = 'call_1';
    await update({ sessionUpdate: 'news_from_a_later_version' });
    // The protocol asks for no more than this.
    await update({ sessionUpdate: 'tool_call', toolCallId, title: `Edit ${FILE}`, kind: 'edit' });
    const { outcome } = await client.request('session/request_permission', {
      sessionId,
      toolCall: { toolCallId },
      options: [
        { optionId: 'yes', name: 'Yes', kind: 'allow_once' },
        { optionId: 'no', name: 'No', kind: 'reject_once' },
      ],
    });
    const allowed = outcome.outcome === 'selected' && outcome.optionId === 'yes';
    if (allowed && style === 'dies') {
      writeFileSync(file, readFileSync(file, 'utf8').replace('BUG', 'fine'));
      process.stderr.write('Out of memory\n', () => process.exit(3));
      await new Promise(() => undefined);
    }
    if (allowed) {
      const { content } = await client.request('fs/read_text_file', { sessionId, path: file });
      await client.request('fs/write_text_file', { sessionId, path: file, content: content.replace('BUG', 'fine') });
    }
    await update({ sessionUpdate: 'tool_call_update', toolCallId, status: allowed ? 'completed' : 'failed' });
    await update({
      sessionUpdate: 'agent_message_chunk',
      content: { type: 'text', text: allowed ? 'Mended.' : 'No.' },
    });
    return { stopReason: 'end_turn' };
  })
  .connect(ndJsonStream(Writable.toWeb(process.stdout), Readable.toWeb(process.stdin) as ReadableStream<Uint8Array>));
