// No server is started or contacted.
import assert from 'node:assert/strict';
import { parseServers } from '../../../../electron/tools/mcp/config-file.ts';
import { expandEntry, targetOf } from '../../../../electron/tools/mcp/entry.ts';
import { secretMask } from '../../../../electron/tools/mcp/secrets.ts';
import { toolName } from '../../../../electron/tools/mcp/tool-spec.ts';
import { defineTarget, JSON_WORDS, type MakeTarget, samplesOf, unlessRefused } from '../target.ts';

const TOKEN = 'Secret-1234';

export const mcpFile: MakeTarget = () =>
  defineTarget({
    samples: samplesOf(
      '{"mcpServers": {\n"stock": {"command": "node", "args": ["a b.js", 3000], "cwd": "tools", "env": {"REGION": "${REGION:-eu}"}},\n}}',
      '// Ours.\n{"mcpServers": {\n"tracker": {"type": "streamable-http", "url": "https://a:b@example.invalid/${UNSET}", "headers": {"Authorization": "Bearer ${TOKEN}"}},\n"old": {"type": "sse", "url": "${TOKEN}", "disabled": true}\n}}',
    ),
    inputs: 8000,
    words: [...JSON_WORDS, '${A:-', '${TOKEN}', '/*'],
    longest: 256_000,
    async parse({ text }) {
      const servers = (await unlessRefused(parseServers(text, '.mcp.json'))) ?? [];
      return servers.map(({ name, ...server }) => {
        if ('failure' in server) return { name, failure: server.failure };
        const expansion = expandEntry(name, server.entry, { TOKEN });
        const hidden = expansion.read.has('TOKEN') ? secretMask(expansion)(TOKEN) : '';
        return { name, shown: JSON.stringify([targetOf(server.entry), hidden]) };
      });
    },
    check(servers) {
      for (const { name, failure, shown } of servers) {
        assert.ok(!failure || failure.code.startsWith('mcp'), 'a faulty entry is explained');
        assert.ok(!shown?.includes(TOKEN), 'a secret is not shown');
        assert.match(toolName(name, name), /^[\w-]{1,64}$/, "a tool's name suits every provider");
      }
    },
  });
