import { Menu } from '@base-ui/react/menu';
import { ChevronDown, ClipboardCheck, Play, Zap } from 'lucide-react';
import { type ReactNode, useState } from 'react';
import type { UserAnswer } from '#shared/domain/cards.ts';
import { useWords } from '../../i18n/words.ts';
import { Button } from '../../ui/button.tsx';
import { TextInput } from '../../ui/controls.tsx';
import { isPlainEnter } from '../../ui/keys.ts';
import { CardFrame } from './card-frame.tsx';
import { DocumentLink } from './document-link.tsx';

const LONGEST_FEEDBACK = 10_000;

interface Props {
  chatId: string;
  steps: string[];
  onAnswer: (answer: UserAnswer) => unknown;
}

function StartButton({ onAnswer }: Pick<Props, 'onAnswer'>): ReactNode {
  const { t } = useWords();
  return (
    <div className="flex gap-px">
      <Button
        data-first
        variant="primary"
        icon={Play}
        aria-keyshortcuts="Enter"
        onClick={() => onAnswer({ kind: 'start', mode: 'auto' })}
        className="rounded-r-none"
      >
        {t('plan.card.start')}
      </Button>
      <Menu.Root>
        <Menu.Trigger
          aria-label={t('plan.card.more')}
          className="grid w-7 place-items-center rounded-r-md bg-accent text-on-accent shadow-card outline-offset-1 hover:bg-accent-hover"
        >
          <ChevronDown />
        </Menu.Trigger>
        <Menu.Portal>
          <Menu.Positioner side="bottom" align="start" sideOffset={6} collisionPadding={8}>
            <Menu.Popup className="popup p-1">
              <Menu.Item
                onClick={() => void onAnswer({ kind: 'start', mode: 'full' })}
                className="flex cursor-default gap-2.5 rounded-md px-2.5 py-1.5 outline-none data-highlighted:bg-selected"
              >
                <Zap className="mt-0.75 text-muted" />
                <span>
                  <span className="block font-medium">{t('plan.card.startInFull')}</span>
                  <span className="block text-sm text-muted">{t('plan.card.fullCaption')}</span>
                </span>
              </Menu.Item>
            </Menu.Popup>
          </Menu.Positioner>
        </Menu.Portal>
      </Menu.Root>
    </div>
  );
}

export function PlanCard({ chatId, steps, onAnswer }: Props): ReactNode {
  const { t } = useWords();
  /** Null until the user chooses to keep planning. */
  const [feedback, setFeedback] = useState<string | null>(null);
  const sendFeedback = (): unknown => feedback?.trim() && onAnswer({ kind: 'keepPlanning', feedback });

  return (
    <CardFrame
      icon={ClipboardCheck}
      title={t('plan.card.title')}
      text={t('plan.card.text')}
      aside={<DocumentLink chatId={chatId} document="plan" />}
      actions={
        <>
          <StartButton onAnswer={onAnswer} />
          <Button
            aria-expanded={feedback !== null}
            onClick={() => setFeedback(feedback === null ? '' : feedback || null)}
          >
            {t('plan.card.keep')}
          </Button>
          {feedback !== null && (
            <div className="flex basis-full gap-2">
              <TextInput
                autoFocus
                aria-label={t('plan.card.feedback')}
                placeholder={t('plan.card.feedback')}
                maxLength={LONGEST_FEEDBACK}
                value={feedback}
                onChange={({ target }) => setFeedback(target.value)}
                onKeyDown={(event) => isPlainEnter(event) && sendFeedback()}
              />
              <Button disabled={!feedback.trim()} onClick={sendFeedback}>
                {t('plan.card.send')}
              </Button>
            </div>
          )}
        </>
      }
    >
      <ol tabIndex={0} className="min-h-0 overflow-y-auto border-y bg-inset px-3 py-2">
        {steps.map((step, index) => (
          <li key={index} className="flex gap-2 py-0.5">
            <span className="w-4 shrink-0 text-right text-faint tabular-nums">{index + 1}</span>
            <span className="min-w-0 wrap-anywhere">{step}</span>
          </li>
        ))}
      </ol>
    </CardFrame>
  );
}
