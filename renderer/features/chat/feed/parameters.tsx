import { Fragment, type ReactNode } from 'react';
import type { ToolCall } from '#shared/domain/chat.ts';
import { useWords } from '../../../i18n/words.ts';
import { ExactText } from '../../../ui/exact-text.tsx';
import { parametersOf } from './tool-label.ts';

/** All that the model passed, as it passed it. */
export function Parameters({ call }: { call: ToolCall }): ReactNode {
  const { t } = useWords();
  const parameters = parametersOf(call);
  if (parameters.length === 0) return <p className="px-3 py-2 text-sm text-faint">{t('approval.noParameters')}</p>;
  return (
    <dl className="grid grid-cols-[fit-content(40%)_1fr] gap-x-3 gap-y-1 px-3 py-2">
      {parameters.map(([name, value]) => (
        <Fragment key={name}>
          <dt className="text-faint">
            <ExactText text={name} />
          </dt>
          <dd className="min-w-0">
            <ExactText text={value} />
          </dd>
        </Fragment>
      ))}
    </dl>
  );
}
