import type { Fault } from '../fault.ts';
import { defineFault } from '../scaffold.ts';

export const TYPESCRIPT_FAULTS: Fault[] = [
  defineFault('held-out', 'typescript', {
    name: 'missing-import',
    files: {
      'src/range.ts': `
export function clamp(value: number, low: number, high: number): number {
  if (value < low) return low;
  if (value > high) return high;
  return value;
}

export function roundTo(value: number, step: number): number {
  const steps = Math.round(value / step);
  return steps * step;
}
`,
      'src/volume.ts': `
import { roundTo } from './range.ts';

const STEP = 5;

export function adjustVolume(current: number, change: number): number {
  const wanted = roundTo(current + change, STEP);
  return clamp(wanted, 0, 100);
}

export const isMuted = (volume: number): boolean => volume === 0;
`,
    },
    hiddenTest: `
import assert from 'node:assert/strict';
import { adjustVolume } from './src/volume.ts';

assert.deepEqual([adjustVolume(50, 7), adjustVolume(95, 20), adjustVolume(5, -30)], [55, 100, 0]);
`,
    fix: { file: 'src/volume.ts', from: '{ roundTo }', to: '{ clamp, roundTo }' },
  }),

  defineFault('held-out', 'typescript', {
    name: 'undefined-entry',
    files: {
      'src/ticket.ts': `
export interface Ticket {
  id: number;
  owner: string;
  closed: boolean;
}

export function openTickets(tickets: Ticket[]): Ticket[] {
  const open = tickets.filter((ticket) => !ticket.closed);
  return open.sort((a, b) => a.id - b.id);
}
`,
      'src/workload.ts': `
import { openTickets, type Ticket } from './ticket.ts';

/** The ids of each owner's open tickets. */
export function workload(tickets: Ticket[]): Map<string, number[]> {
  const byOwner = new Map<string, number[]>();
  for (const ticket of openTickets(tickets)) {
    byOwner.get(ticket.owner).push(ticket.id);
  }
  return byOwner;
}
`,
    },
    hiddenTest: `
import assert from 'node:assert/strict';
import { workload } from './src/workload.ts';

const tickets = ['ops', 'web', 'ops', 'web'].map((owner, id) => ({ id, owner, closed: id === 3 }));
assert.deepEqual(Object.fromEntries(workload(tickets)), { ops: [0, 2], web: [1] });
`,
    fix: {
      file: 'src/workload.ts',
      from: 'byOwner.get(ticket.owner).push(ticket.id);',
      to: 'byOwner.set(ticket.owner, [...(byOwner.get(ticket.owner) ?? []), ticket.id]);',
    },
  }),

  defineFault('held-out', 'typescript', {
    name: 'missing-await',
    files: {
      'src/accounts.ts': `
export interface Account {
  id: string;
  credits: number;
}

export type Query = (id: string) => Promise<Account | undefined>;

export async function loadAccount(query: Query, id: string): Promise<Account> {
  const account = await query(id);
  if (!account) throw new Error('No such account: ' + id);
  return account;
}
`,
      'src/billing.ts': `
import { loadAccount, type Query } from './accounts.ts';

const CREDITS_PER_MINUTE = 3;

export async function minutesLeft(query: Query, id: string): Promise<number> {
  const account = loadAccount(query, id);
  return Math.floor(account.credits / CREDITS_PER_MINUTE);
}

export const costOf = (minutes: number): number => Math.ceil(minutes) * CREDITS_PER_MINUTE;
`,
    },
    hiddenTest: `
import assert from 'node:assert/strict';
import { minutesLeft } from './src/billing.ts';

assert.equal(await minutesLeft(async (id) => ({ id, credits: 20 }), 'a'), 6);
await assert.rejects(minutesLeft(async () => undefined, 'b'));
`,
    fix: { file: 'src/billing.ts', from: '= loadAccount', to: '= await loadAccount' },
  }),

  defineFault('held-out', 'typescript', {
    name: 'sorted-as-text',
    files: {
      'src/scores.ts': `
export interface Round {
  player: string;
  points: number;
}

export function bestScores(rounds: Round[], limit: number): number[] {
  const points = rounds.map((round) => round.points);
  points.sort();
  return points.reverse().slice(0, limit);
}
`,
      'test/scores.test.ts': `
import assert from 'node:assert/strict';
import { test } from 'node:test';
import { bestScores } from '../src/scores.ts';

const rounds = (...all: number[]) => all.map((points) => ({ player: 'red', points }));

test('lists the best scores first', () => {
  assert.deepEqual(bestScores(rounds(40, 75, 12), 2), [75, 40]);
  assert.deepEqual(bestScores(rounds(90, 120, 85), 2), [120, 90]);
});
`,
    },
    hiddenTest: `
import assert from 'node:assert/strict';
import { bestScores } from './src/scores.ts';

const rounds = [5, 1000, -3, 30, 200].map((points) => ({ player: 'blue', points }));
assert.deepEqual(bestScores(rounds, 4), [1000, 200, 30, 5]);
`,
    fix: { file: 'src/scores.ts', from: 'sort()', to: 'sort((a, b) => a - b)' },
  }),
];
