export type MessagePart = { kind: 'text'; text: string } | { kind: 'code'; info: string; code: string };

const OPENING_FENCE = /^(`{3,})([^`]*)$/;

/** A user's message is not Markdown: apart from its fenced blocks, it shows as it was typed. */
export function splitMessage(message: string): MessagePart[] {
  const parts: MessagePart[] = [];
  let block: { fence: string; info: string } | undefined;
  let lines: string[] = [];

  function flush(): void {
    const text = lines.join('\n');
    lines = [];
    if (block) parts.push({ kind: 'code', info: block.info, code: text });
    else if (text.trim()) parts.push({ kind: 'text', text: text.replace(/^\n+/, '').trimEnd() });
  }

  for (const line of message.split(/\r?\n/)) {
    const [, fence, info = ''] = OPENING_FENCE.exec(line) ?? [];
    const closes = block && fence && fence.length >= block.fence.length && !info.trim();
    if (closes || (!block && fence)) {
      flush();
      block = closes ? undefined : { fence, info: info.trim() };
    } else {
      lines.push(line);
    }
  }
  flush();
  return parts;
}
