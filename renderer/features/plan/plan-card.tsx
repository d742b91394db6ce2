import { Menu } from '@base-ui/react/menu';
import { ChevronDown, ClipboardCheck, Play, Zap } from 'lucide-react';
import { type ReactNode, useState } from 'react';
import type { UserAnswer } from '#shared/domain/cards.ts';
import { useWords } from '../../i18n/words.ts';
import { Button } from '../../ui/button.tsx';
import { TextInput } from '../../ui/controls.tsx';
import { InlineCode } from '../../ui/inline-code.tsx';
import { isPlainEnter } from '../../ui/keys.ts';
import { MenuAction, MenuPopup } from '../../ui/menu.tsx';
import { CardFrame } from '../chat/card-frame.tsx';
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
        <MenuPopup>
          <MenuAction
            icon={Zap}
            label={t('plan.card.startInFull')}
            caption={t('plan.card.fullCaption')}
            onClick={() => onAnswer({ kind: 'start', mode: 'full' })}
          />
        </MenuPopup>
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
      <ol className="px-3 py-2">
        {steps.map((step, index) => (
          <li key={index} className="flex gap-2 py-0.5">
            <span className="w-4 shrink-0 text-right text-faint tabular-nums">{index + 1}</span>
            <span className="min-w-0 wrap-anywhere">
              <InlineCode text={step} />
            </span>
          </li>
        ))}
      </ol>
    </CardFrame>
  );
}
