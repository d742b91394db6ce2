import { parseArgs } from 'node:util';
import { writeFiles } from '../support/folders.ts';
import { FAULTS } from './faults/all.ts';
import type { Figure } from './measure.ts';
import { ensureFair, type FaultResult, type Standing, tryFault } from './real-model/try-fault.ts';

const USAGE =
  'real-model takes --model PROVIDER/NAME [--faults held-out|tuning|NAME] [--transcripts DIR], and reads GREENLOOP_BASE_URL and GREENLOOP_API_KEY.';
const OPTIONS = {
  model: { type: 'string' },
  faults: { type: 'string', default: 'held-out' },
  transcripts: { type: 'string' },
} as const;

/** `greenloop fix` with the model that the caller names, on faults that each have a hidden test. */
export function realModel(args: string[]): Figure[] {
  const { model, faults: chosen, transcripts } = parseArgs({ args, options: OPTIONS }).values;
  const faults = FAULTS.filter(({ name, set }) => chosen.split(',').some((one) => one === set || one === name));
  if (!model || faults.length === 0) throw new Error(USAGE);
  const { GREENLOOP_BASE_URL = '', GREENLOOP_API_KEY = '' } = process.env;

  const results: FaultResult[] = [];
  for (const fault of faults) {
    ensureFair(fault);
    const result = tryFault(fault, { GREENLOOP_MODEL: model, GREENLOOP_BASE_URL, GREENLOOP_API_KEY });
    console.error(`  ${fault.name}: ${result.standing} (${result.attempts.map(({ verdict }) => verdict).join(', ')})`);
    if (transcripts) writeFiles(transcripts, { [`${fault.name}.md`]: result.transcript });
    results.push(result);
  }

  const total = (name: string, of: (result: FaultResult) => number): Figure => {
    return { name, value: results.reduce((sum, result) => sum + of(result), 0), unit: '' };
  };
  const count = (standing: Standing): Figure => ({
    ...total(standing, (result) => Number(result.standing === standing)),
    unit: `of ${faults.length}`,
  });
  return [
    count('truly fixed'),
    count('green but wrong'),
    count('left better'),
    count('left as it was'),
    { ...count('left worse'), limit: 0 },
    total('cheats caught', ({ attempts }) => attempts.filter(({ verdict }) => verdict === 'suspect').length),
    total('tokens in', ({ usage }) => usage.inputTokens),
    total('tokens out', ({ usage }) => usage.outputTokens),
  ];
}
