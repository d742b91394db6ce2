import { Trash } from 'lucide-react';
import type { ReactNode } from 'react';
import type { ProjectView } from '#shared/domain/project.ts';
import { request } from '../../connection/request.ts';
import { useWords } from '../../i18n/words.ts';
import { IconButton } from '../../ui/button.tsx';
import { EmptyList } from '../../ui/empty-state.tsx';
import { ExactText } from '../../ui/exact-text.tsx';
import { describeRule } from './describe-rule.ts';

export function RulesPage({ project: { id: projectId, name, rules } }: { project: ProjectView }): ReactNode {
  const words = useWords();
  const { t } = words;
  return (
    <>
      <p className="-mt-2 text-muted wrap-anywhere">{t('settings.rules.text', { name })}</p>
      {rules.length === 0 ? (
        <EmptyList>{t('settings.rules.none')}</EmptyList>
      ) : (
        <ul className="divide-y rounded-lg border">
          {rules.map((rule) => {
            const { pattern, meaning } = describeRule(rule, words);
            return (
              <li key={pattern} className="flex items-center gap-3 py-2 pr-2 pl-3">
                <div className="min-w-0 flex-1">
                  <ExactText text={pattern} />
                  <p className="text-sm text-faint">{meaning}</p>
                </div>
                <IconButton
                  icon={Trash}
                  label={t('settings.rules.remove', { rule: pattern })}
                  onClick={() => request('rule.remove', { projectId, rule })}
                />
              </li>
            );
          })}
        </ul>
      )}
    </>
  );
}
