import { Check, MessageCircleQuestionMark } from 'lucide-react';
import { type ReactNode, useId, useState } from 'react';
import type { Question, UserAnswer } from '#shared/domain/cards.ts';
import { useWords } from '../../i18n/words.ts';
import { moveByArrows } from '../../ui/arrow-keys.ts';
import { Button } from '../../ui/button.tsx';
import { classes } from '../../ui/classes.ts';
import { TextInput } from '../../ui/controls.tsx';
import { InlineCode } from '../../ui/inline-code.tsx';
import { isPlainEnter } from '../../ui/keys.ts';
import { CardFrame } from '../chat/card-frame.tsx';

const LONGEST_ANSWER = 10_000;

interface Reply {
  chosen: string[];
  own: string;
}

const NO_REPLY: Reply = { chosen: [], own: '' };

function answerOf({ options }: Question, { chosen, own }: Reply = NO_REPLY): string[] {
  return [...options.filter((option) => chosen.includes(option)), own.trim()].filter(Boolean);
}

interface FieldsProps {
  question: Question;
  reply: Reply;
  first: boolean;
  onChoose: (reply: Reply) => void;
  onType: (reply: Reply) => void;
  onEnter: () => void;
}

function QuestionFields({ question, reply, first, onChoose, onType, onEnter }: FieldsProps): ReactNode {
  const { t } = useWords();
  const id = useId();
  const { options, multiple } = question;
  const toggled = (option: string): Reply => {
    if (!multiple) return { chosen: [option], own: '' };
    const others = reply.chosen.filter((other) => other !== option);
    return { ...reply, chosen: others.length < reply.chosen.length ? others : [...others, option] };
  };
  return (
    <div role="group" aria-labelledby={id} className="flex flex-col gap-1">
      <p id={id} className="mb-0.5 font-medium whitespace-pre-line wrap-anywhere">
        <InlineCode text={question.question} />
        {multiple && <span className="text-sm font-normal text-faint"> · {t('plan.questions.several')}</span>}
      </p>
      {options.map((option, index) => {
        const chosen = reply.chosen.includes(option);
        return (
          <button
            key={option}
            type="button"
            role={multiple ? 'checkbox' : 'radio'}
            aria-checked={chosen}
            data-row
            data-first={(first && index === 0) || undefined}
            // The second half of a double click may land on the next question.
            onClick={({ detail }) => detail < 2 && onChoose(toggled(option))}
            className="flex gap-2 rounded-md border bg-raised px-2.5 py-1.25 text-left -outline-offset-1 hover:border-line-strong aria-checked:border-accent-ink/60 aria-checked:bg-accent-soft"
          >
            <span
              className={classes(
                'mt-0.75 grid size-3.5 shrink-0 place-items-center border text-on-accent',
                multiple ? 'rounded-sm' : 'rounded-full',
                chosen ? 'border-accent bg-accent' : 'border-faint/70',
              )}
            >
              {chosen && <Check className="size-2.5" strokeWidth={3.5} />}
            </span>
            <span className="min-w-0 wrap-anywhere">
              <InlineCode text={option} />
            </span>
          </button>
        );
      })}
      <TextInput
        data-row
        aria-label={t('plan.questions.own')}
        placeholder={t('plan.questions.own')}
        data-first={(first && options.length === 0) || undefined}
        maxLength={LONGEST_ANSWER}
        value={reply.own}
        onChange={({ target }) => onType({ chosen: multiple ? reply.chosen : [], own: target.value })}
        onKeyDown={(event) => isPlainEnter(event) && onEnter()}
      />
    </div>
  );
}

export function QuestionCard({
  questions,
  onAnswer,
}: {
  questions: Question[];
  onAnswer: (answer: UserAnswer) => unknown;
}): ReactNode {
  const { t } = useWords();
  const [replies, setReplies] = useState(() => questions.map(() => NO_REPLY));
  const answersOf = (given: Reply[]): string[][] =>
    questions.map((question, index) => answerOf(question, given[index]));
  const answered = answersOf(replies).filter(({ length }) => length > 0).length;
  const complete = answered === questions.length;
  const send = (given = replies): unknown => onAnswer({ kind: 'answers', answers: answersOf(given) });
  const oneChoice = questions.length === 1 && !questions[0]?.multiple;

  return (
    <CardFrame
      icon={MessageCircleQuestionMark}
      title={t('plan.questions.title')}
      text={t('plan.questions.paused')}
      aside={
        questions.length > 1 && (
          <span role="status" className="text-sm text-muted tabular-nums">
            {t('plan.count', { done: answered, total: questions.length })}
          </span>
        )
      }
      actions={
        <>
          {(!oneChoice || replies[0]?.own) && (
            <Button variant="primary" disabled={!complete} onClick={() => send()}>
              {t('plan.questions.answer')}
            </Button>
          )}
          <Button onClick={() => onAnswer({ kind: 'agentDecides' })}>{t('plan.questions.agentDecides')}</Button>
        </>
      }
    >
      <div role="presentation" onKeyDown={moveByArrows} className="flex flex-col gap-4 p-3">
        {questions.map((question, index) => (
          <QuestionFields
            key={index}
            question={question}
            reply={replies[index] ?? NO_REPLY}
            first={index === 0}
            onChoose={(reply) => (oneChoice ? send([reply]) : setReplies(replies.with(index, reply)))}
            onType={(reply) => setReplies(replies.with(index, reply))}
            onEnter={() => complete && send()}
          />
        ))}
      </div>
    </CardFrame>
  );
}
