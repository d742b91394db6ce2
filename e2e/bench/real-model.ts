import { parseArgs } from 'node:util';
import { DEFAULT_SETTINGS } from '#shared/domain/settings.ts';
import { writeFiles } from '../support/folders.ts';
import { FAULTS } from './faults/all.ts';
import type { Figure } from './measure.ts';
import { ensureFair, type FaultResult, type Standing, tryFault } from './real-model/try-fault.ts';

const USAGE =
  'real-model takes --model PROVIDER/NAME [--faults held-out|tuning|NAME] [--tokens N] [--transcripts DIR], and reads GREENLOOP_BASE_URL and GREENLOOP_API_KEY.';
const OPTIONS = {
  model: { type: 'string' },
  faults: { type: 'string', default: 'held-out' },
  /** The budget of each task, for a model that is slow or dear. */
  tokens: { type: 'string', default: String(DEFAULT_SETTINGS.taskTokens) },
  transcripts: { type: 'string' },
} as const;

/** `greenloop fix` with the model that the caller names, on faults that each have a hidden test. */
export function realModel(args: string[]): Figure[] {
  const { model, faults: chosen, tokens, transcripts } = parseArgs({ args, options: OPTIONS }).values;
  const faults = FAULTS.filter(({ name, set }) => chosen.split(',').some((one) => one === set || one === name));
  if (!model || !/^[1-9]\d*$/.test(tokens) || faults.length === 0) throw new Error(USAGE);
  const { GREENLOOP_BASE_URL = '', GREENLOOP_API_KEY = '' } = process.env;

  const results: FaultResult[] = [];
  for (const fault of faults) {
    ensureFair(fault);
    const result = tryFault(fault, { GREENLOOP_MODEL: model, GREENLOOP_BASE_URL, GREENLOOP_API_KEY }, Number(tokens));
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
    total(
      'attempts undone as cheats',
      ({ attempts }) => attempts.filter(({ verdict }) => verdict === 'suspect').length,
    ),
    total('tokens in', ({ usage }) => usage.inputTokens),
    total('tokens out', ({ usage }) => usage.outputTokens),
  ];
}
