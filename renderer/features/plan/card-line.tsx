import { ClipboardCheck, ClipboardList, ClipboardPen, MessageCircleQuestionMark, PackageOpen } from 'lucide-react';
import type { ReactNode } from 'react';
import type { Card, CardAnswer, Question } from '#shared/domain/cards.ts';
import { useWords } from '../../i18n/words.ts';
import { InlineCode } from '../../ui/inline-code.tsx';
import { Note } from '../../ui/note.tsx';

interface Outcome {
  answer?: CardAnswer;
  /** The turn ended with no answer. */
  closed: boolean;
}

function Said({ children }: { children: ReactNode }): ReactNode {
  return (
    <p className="ml-auto w-fit max-w-[85%] rounded-xl bg-selected px-3 py-1.5 whitespace-pre-line wrap-anywhere">
      {children}
    </p>
  );
}

function Dialogue({ questions, answer, closed }: Outcome & { questions: Question[] }): ReactNode {
  const { t } = useWords();
  return (
    <div className="flex flex-col gap-1.5">
      {questions.map(({ question }, index) => (
        <div key={index} className="flex flex-col gap-1">
          <Note look={{ icon: MessageCircleQuestionMark, tone: 'accent' }}>
            <span className="whitespace-pre-line text-ink">
              <InlineCode text={question} />
            </span>
          </Note>
          {answer?.kind === 'answers' && (
            <Said>
              <InlineCode text={answer.answers[index]?.join('\n') ?? ''} />
            </Said>
          )}
        </div>
      ))}
      {answer?.kind === 'agentDecides' && <Said>{t('plan.questions.agentDecides')}</Said>}
      {closed && !answer && <p className="text-right text-sm text-faint">{t('plan.questions.unanswered')}</p>}
    </div>
  );
}

function PlanLine({ answer, closed }: Outcome): ReactNode {
  const { t } = useWords();
  if (answer?.kind === 'start')
    return <Note look={{ icon: ClipboardCheck, tone: 'accent' }}>{t('plan.line.approved')}</Note>;
  if (answer?.kind !== 'keepPlanning') {
    return (
      <Note look={{ icon: ClipboardList, tone: closed ? 'plain' : 'accent' }}>
        {t(closed ? 'plan.line.closed' : 'plan.line.waiting')}
      </Note>
    );
  }
  return (
    <div className="flex flex-col gap-1">
      <Note look={{ icon: ClipboardPen, tone: 'plain' }}>{t('plan.line.continues')}</Note>
      <Said>{answer.feedback}</Said>
    </div>
  );
}

/** What the feed keeps of a card. */
export function CardLine({ card, answer, closed }: Outcome & { card: Card }): ReactNode {
  const { t } = useWords();
  switch (card.kind) {
    case 'questions':
      return <Dialogue questions={card.questions} answer={answer} closed={closed} />;
    case 'plan':
      return <PlanLine answer={answer} closed={closed} />;
    case 'install': {
      const settled = answer?.kind === 'consent' && answer.yes ? 'installed' : 'notInstalled';
      const state = answer || closed ? settled : 'installWaiting';
      return <Note look={{ icon: PackageOpen, tone: 'plain' }}>{t(`plan.line.${state}`, { name: card.name })}</Note>;
    }
    case 'subtask':
      return null;
  }
}
