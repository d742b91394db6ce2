import { expect, onTestFinished, test } from 'vitest';
import { type Script, startScriptedModel } from './scripted-model.ts';

async function post(route: string, body: object, script: Script = [{ text: 'Hi' }], key?: string) {
  const server = await startScriptedModel(script);
  onTestFinished(() => server.close());
  const apiKey = key ?? server.apiKey;
  const headers = { authorization: `Bearer ${apiKey}`, 'x-api-key': apiKey, 'x-goog-api-key': apiKey };
  const response = await fetch(server.baseUrl + route, { method: 'POST', headers, body: JSON.stringify(body) });
  return { status: response.status, text: await response.text(), server };
}

const hello = { role: 'user', content: 'Hello' };

/** The same few messages in each provider's words. */
const dialects = {
  '/chat/completions': {
    body: (messages: object[]) => ({ messages }),
    user: (content: string) => ({ role: 'user', content }),
    call: { role: 'assistant', tool_calls: [{ id: 'a', function: { name: 'f', arguments: '{}' } }] },
    result: { role: 'tool', tool_call_id: 'a', content: 'Text' },
  },
  '/messages': {
    body: (messages: object[]) => ({ messages, max_tokens: 1 }),
    user: (text: string) => ({ role: 'user', content: [{ type: 'text', text }] }),
    call: { role: 'assistant', content: [{ type: 'tool_use', id: 'a', name: 'f', input: {} }] },
    result: { role: 'user', content: [{ type: 'tool_result', tool_use_id: 'a', content: 'Text' }] },
  },
  '/responses': {
    body: (input: object[]) => ({ input }),
    user: (text: string) => ({ role: 'user', content: [{ type: 'input_text', text }] }),
    call: { type: 'function_call', call_id: 'a', name: 'f', arguments: '{}' },
    result: { type: 'function_call_output', call_id: 'a', output: 'Text' },
  },
  '/models/any:streamGenerateContent': {
    body: (contents: object[]) => ({ contents }),
    user: (text: string) => ({ role: 'user', parts: [{ text }] }),
    call: { role: 'model', parts: [{ functionCall: { id: 'a', name: 'f', args: {} } }] },
    result: { role: 'user', parts: [{ functionResponse: { id: 'a', name: 'f', response: { content: 'Text' } } }] },
  },
};

test.each(Object.entries(dialects))('%s turns down a malformed conversation', async (route, dialect) => {
  const { body, user, call, result } = dialect;
  const start = user('Hello');
  const whyNot = async (...messages: object[]) => (await post(route, body(messages))).server.rejections.join();

  expect(await whyNot(start, call, result)).toBe('');
  expect(await whyNot(start, call, user('Go on'))).toContain('no result');
  expect(await whyNot(start, result)).toContain('answers no open call');
  expect(await whyNot(start, call, result, result)).toContain('answers no open call');
  expect(await whyNot(start, call, result, call, result)).toContain('not unique');
  expect(await whyNot(user(''))).toContain('empty content');
  expect((await post(route, body([start]), [{}], 'wrong')).text).toMatch(/api.key/i);
});

test.each<[string, object]>([
  [
    '/messages',
    {
      max_tokens: 1,
      messages: [hello, { role: 'assistant', content: [{ type: 'thinking', thinking: 'Hm', signature: 'x' }] }],
    },
  ],
  ['/responses', { input: [hello, { type: 'reasoning', summary: [], encrypted_content: 'x' }] }],
  [
    '/models/any:streamGenerateContent',
    { contents: [{ role: 'model', parts: [{ text: 'Hm', thoughtSignature: 'x' }] }] },
  ],
])('%s turns down a changed signature', async (route, body) => {
  expect(await post(route, body)).toMatchObject({ status: 400, text: expect.stringContaining('Invalid signature') });
});

test('a script that has run out, or that throws, says so', async () => {
  expect(await post('/chat/completions', { messages: [hello] }, [])).toMatchObject({
    status: 400,
    text: expect.stringContaining('no reply left for request 1, which ends with: Hello'),
  });
  expect(await post('/chat/completions', { messages: [hello] }, () => Promise.reject(new Error('Oops')))).toMatchObject(
    {
      status: 400,
      text: expect.stringContaining('Oops'),
    },
  );
});
