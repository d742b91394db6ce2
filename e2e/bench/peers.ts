import { execFileSync } from 'node:child_process';
import path from 'node:path';
import { ISOLATED, installAgents } from '../agents/isolation.ts';
import type { Figure } from './measure.ts';
import type { Results } from './peers/race.ts';
import { PEER_PACKAGES } from './peers/runners.ts';

/** One type error, fixed by Greenloop, Codex and Cline in turn. */
export function peers(): Figure[] {
  using agents = installAgents(PEER_PACKAGES);
  const race = [process.execPath, path.join(import.meta.dirname, 'peers', 'race.ts'), agents.folder];
  const output = execFileSync('unshare', [...ISOLATED, ...race], { encoding: 'utf8', stdio: ['ignore', 'pipe', 2] });
  const { openAppMs, ...results } = JSON.parse(output) as Results;
  for (const [name, { requests, bytes, compiles, ms, wholeMs, peakMb }] of Object.entries(results)) {
    const costs = `${requests} requests, ${bytes} bytes, ${ms.toFixed(0)} ms, ${peakMb.toFixed(0)} MB`;
    console.error(`  ${name}: ${costs}; ${wholeMs.toFixed(0)} ms with ${compiles} runs of the compiler`);
  }
  console.error(`  Greenloop, open: ${openAppMs.toFixed(0)} ms`);
  const { Greenloop, Codex, Cline } = results;
  return [
    { name: "time of fix, over Cline's", value: Greenloop.ms / Cline.ms, unit: '×', limit: 0.5 },
    { name: "time of the open app, over Codex's", value: openAppMs / Codex.ms, unit: '×', limit: 1 },
    { name: "peak memory of fix, over Codex's", value: Greenloop.peakMb / Codex.peakMb, unit: '×', limit: 1 },
  ];
}
