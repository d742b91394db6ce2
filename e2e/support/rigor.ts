import { crc32, deflateSync } from 'node:zlib';
import type { ModelRequest, Script, ScriptedReply } from '../model/scripted-model.ts';
import { call } from './replies.ts';

type Call = NonNullable<ScriptedReply['calls']>[number];
/** A function gets the ids of the reviews that the worker has been told of. */
export type Move = Call | ScriptedReply | ((reviewIds: string[]) => Call);
export type Critic = (request: ModelRequest) => ScriptedReply;

export const REVIEW: Call = call('rigor_review', {});
export const COMPLETE: Call = call('attempt_completion', { result: 'Done.' });

export const isCritic = ({ tools }: ModelRequest): boolean => tools.includes('submit_review');
export const textOf = ({ messages }: ModelRequest): string => messages.map(({ text }) => text).join('\n');
const idsIn = (request: ModelRequest): string[] => [...new Set(textOf(request).match(/rv-[\da-f]+/g))];

/** One model as both the worker and the critic. The lists are used up as it goes, and can be added to. */
export function twoRoles(moves: Move[], critics: Critic[] = []): Script {
  return (request) => {
    const next = isCritic(request) ? critics.shift()?.(request) : moves.shift();
    if (!next) throw new Error(`The script has no reply left after: ${request.messages.at(-1)?.text.slice(0, 400)}`);
    const move = typeof next === 'function' ? next(idsIn(request)) : next;
    return 'name' in move ? { calls: [move] } : move;
  };
}

/** What the critic is shown of each version. */
export function versionsIn(request: ModelRequest): string[] {
  const dossier = (request.messages[0]?.text ?? '').replace(/\n\nHand in your review.*/s, '');
  return dossier.split(/\n\n# Version [AB]\n\n/).slice(1);
}

export function labelOf(request: ModelRequest, marker: string): string {
  const label = 'AB'[versionsIn(request).findIndex((version) => version.includes(marker))];
  if (!label) throw new Error(`No version has ${marker}.`);
  return label;
}

/** Prefers the version that holds `marker`, and finds these faults in it. */
export function prefers(marker: string, ...findings: object[]): Critic {
  return (request) => {
    const winner = labelOf(request, marker);
    const review = { review_id: idsIn(request)[0], winner, summary: `${winner} is closer to what was asked.` };
    return {
      calls: [
        call('submit_review', { ...review, findings: findings.map((finding) => ({ version: winner, ...finding })) }),
      ],
    };
  };
}

export function rule(text: string, finding = 'F1'): Move {
  return (ids) => call('rigor_rule', { review_id: ids.at(-1), finding, rule: text, source: 'The reference' });
}

export function skill(name: string, description: string, body: string): string {
  return `---\nname: ${name}\ndescription: ${description}\n---\n${body}\n`;
}

/** `colourAt` gives `rrggbb`, or `rrggbbaa`. */
export function png(width: number, height: number, colourAt: (x: number, y: number) => string): Buffer {
  const word = (value: number): Buffer => Buffer.from(value.toString(16).padStart(8, '0'), 'hex');
  const chunk = (type: string, data: Buffer): Buffer => {
    const body = Buffer.concat([Buffer.from(type), data]);
    return Buffer.concat([word(data.length), body, word(crc32(body))]);
  };
  const rows = Array.from(
    { length: height },
    (_, y) => `00${Array.from({ length: width }, (_, x) => colourAt(x, y).padEnd(8, 'f')).join('')}`,
  );
  return Buffer.concat([
    Buffer.from('89504e470d0a1a0a', 'hex'),
    chunk('IHDR', Buffer.concat([word(width), word(height), Buffer.from([8, 6, 0, 0, 0])])),
    chunk('IDAT', deflateSync(Buffer.from(rows.join(''), 'hex'))),
    chunk('IEND', Buffer.alloc(0)),
  ]);
}
