import { globSync } from 'node:fs';
import path from 'node:path';
import { DatabaseSync } from 'node:sqlite';
import type { ChatEvent } from '#shared/domain/chat.ts';

function linesOf(event: ChatEvent): string[] {
  switch (event.type) {
    case 'user':
      return [`## To the model\n${event.text}\n${event.attached ?? ''}`];
    case 'assistant':
      return [
        `## The model\n${event.text}`,
        ...event.calls.map(({ name, input }) => `${name} ${JSON.stringify(input)}`),
      ];
    case 'tool.finished':
      return [`## Result (${event.status})\n${event.output}`];
    case 'attempt.judged':
      return [`## Verdict: ${event.attempt.verdict}`];
    case 'turn.ended':
      return [`## The turn ended: ${JSON.stringify(event.ending)}`];
    default:
      return [];
  }
}

/** The chats of the one project in a data folder, as text. */
export function readTranscript(dataFolder: string): string {
  const [file = ''] = globSync('projects/*/project.db', { cwd: dataFolder });
  using db = new DatabaseSync(path.join(dataFolder, file), { readOnly: true });
  const rows = db.prepare('SELECT event FROM chat_events ORDER BY at, position').all();
  return `${rows.flatMap(({ event }) => linesOf(JSON.parse(String(event)) as ChatEvent)).join('\n')}\n`;
}
