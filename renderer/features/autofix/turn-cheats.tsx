import type { ReactNode } from 'react';
import type { Cheat } from '#shared/domain/autofix.ts';
import { describeCheat } from '#shared/i18n/describe.ts';
import { useWords } from '../../i18n/words.ts';
import { openTab } from '../../layout/navigation.ts';
import { StateIcon } from '../../ui/state-icon.tsx';
import { useProjectId } from '../projects/project-context.tsx';
import { VERDICTS } from './looks.ts';

const LISTED = 8;

/** Each finding leads to its file in the diff. */
export function CheatList({ cheats, changeSet }: { cheats: Cheat[]; changeSet: string }): ReactNode {
  const { t, language } = useWords();
  const projectId = useProjectId();
  return (
    <ul className="-mx-1.5 text-sm">
      {cheats.slice(0, LISTED).map(({ excerpt, ...cheat }, index) => {
        const path = cheat.kind === 'buildChanged' || cheat.kind === 'fewerTests' ? undefined : cheat.subject;
        return (
          <li key={index}>
            <button
              type="button"
              onClick={() => openTab(projectId, { kind: 'diff', changeSets: [changeSet], path })}
              className="block w-full rounded-md px-1.5 py-1 text-left wrap-anywhere hover:bg-hover"
            >
              {describeCheat(cheat, language)}
              {excerpt && <code className="mt-0.5 block truncate font-mono text-muted">{excerpt}</code>}
            </button>
          </li>
        );
      })}
      {cheats.length > LISTED && (
        <li className="px-1.5 py-1 text-faint">{t('autofix.cheats.more', { number: cheats.length - LISTED })}</li>
      )}
    </ul>
  );
}

/** The foot of an ordinary turn's list of files. */
export function TurnCheats({ cheats, changeSet }: { cheats: Cheat[]; changeSet: string }): ReactNode {
  const { t } = useWords();
  return (
    <div
      role="group"
      aria-label={t('autofix.cheats.title')}
      className="flex gap-2 border-t bg-warn-soft px-3 pt-2 pb-1"
    >
      <StateIcon look={VERDICTS.suspect} className="mt-0.5" />
      <div className="min-w-0 flex-1">
        <p className="text-sm font-semibold">{t('autofix.cheats.title')}</p>
        <CheatList cheats={cheats} changeSet={changeSet} />
      </div>
    </div>
  );
}
