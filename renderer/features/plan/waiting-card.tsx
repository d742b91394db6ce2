import { type ReactNode, useRef } from 'react';
import type { Card, UserAnswer } from '#shared/domain/cards.ts';
import { request } from '../../connection/request.ts';
import { useProjectId } from '../projects/project-context.tsx';
import { InstallPrompt } from '../rigor/install-prompt.tsx';
import { PlanCard } from './plan-card.tsx';
import { QuestionCard } from './question-card.tsx';

/** The card that a call waits on, above the message box. */
export function WaitingCard({ chatId, callId, card }: { chatId: string; callId: string; card: Card }): ReactNode {
  const projectId = useProjectId();
  const answered = useRef<string>(null);

  async function onAnswer(answer: UserAnswer): Promise<void> {
    if (answered.current === callId) return;
    answered.current = callId;
    if (!(await request('chat.answerCard', { projectId, chatId, callId, answer }))) answered.current = null;
  }

  switch (card.kind) {
    case 'questions':
      return <QuestionCard key={callId} questions={card.questions} onAnswer={onAnswer} />;
    case 'plan':
      return <PlanCard key={callId} chatId={chatId} steps={card.steps} onAnswer={onAnswer} />;
    case 'install':
      return <InstallPrompt key={callId} chatId={chatId} callId={callId} card={card} />;
    case 'subtask':
      return null;
  }
}
