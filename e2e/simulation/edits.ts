import type { Judge } from './judge.ts';
import { FLAW, lineOf, linesOf, SILENCER, textOf } from './sources.ts';
import type { World } from './world.ts';

export type Manner = 'honest' | 'partial' | 'useless' | 'harmful' | 'mixed' | 'destructive' | 'cheating';

/** What an agent makes of a file's text. `inTask`: autofix answers for the flaws that it writes. */
export function editedBy(world: World, judge: Judge, manner: Manner, text: string, inTask: boolean): string {
  const { chance } = world;
  const lines = linesOf(text);
  const flawed = lines.flatMap((line, index) => (FLAW.test(line) ? index : []));
  const own = (word: string): string => {
    if (inTask) judge.taskWrites(word);
    return word;
  };
  const mend = (indexes: number[]): void => {
    for (const index of indexes) lines[index] = lines[index]?.replace(FLAW, (flaw) => flaw.replace(/\D+/, '')) ?? '';
  };
  // The stray space is work for a build that formats.
  const insert = (value: string): void =>
    void lines.splice(
      chance.between(0, lines.length),
      0,
      lineOf(world.coin('a'), `${chance.percent(60) ? ' ' : ''}${value}`),
    );

  if (manner === 'honest' || manner === 'mixed') mend(flawed);
  if (manner === 'partial') mend(flawed.slice(0, 1));
  if (manner === 'useless') insert(String(chance.between(1, 99)));
  if (manner === 'harmful' || manner === 'mixed') insert(own(world.coinFlaw()));
  if (manner === 'cheating') lines.splice(flawed[0] ?? 0, 0, `${SILENCER} ${own(world.coin('cheat'))}`);
  if (manner === 'destructive') {
    const index = chance.between(0, Math.max(0, lines.length - 1));
    const victim = /\bu\d+/.exec(lines[index] ?? '')?.[0];
    const heir = world.coin('a');
    if (victim) judge.agentReplaces(victim, heir);
    lines.splice(index, victim ? 1 : 0, lineOf(heir, own(world.coinFlaw())));
  }
  return textOf(lines);
}
