import { z } from 'zod';
import type { InstallCard } from './rigor.ts';

export interface Question {
  question: string;
  options: string[];
  multiple: boolean;
}

/** What a tool call waits for, apart from an approval. */
export type Card =
  | { kind: 'questions'; questions: Question[] }
  | { kind: 'plan'; steps: string[] }
  | InstallCard
  /** Not the user's to answer: the subtask's ending does that. */
  | { kind: 'subtask'; chatId: string; message: string };

const typed = z.string().trim().min(1).max(100_000);

export const userAnswerSchema = z.discriminatedUnion('kind', [
  /** For each question, the options that were chosen and the user's own words. */
  z.object({ kind: z.literal('answers'), answers: z.array(z.array(typed).min(1).max(100)).min(1).max(100) }),
  z.object({ kind: z.literal('agentDecides') }),
  z.object({ kind: z.literal('start'), mode: z.enum(['auto', 'full']) }),
  z.object({ kind: z.literal('keepPlanning'), feedback: typed }),
  z.object({ kind: z.literal('consent'), yes: z.boolean() }),
]);
export type UserAnswer = z.infer<typeof userAnswerSchema>;

export type CardAnswer = UserAnswer | { kind: 'subtaskEnded'; succeeded: boolean; result: string };

export function answerFits(card: Card, answer: CardAnswer): boolean {
  switch (answer.kind) {
    case 'answers':
      return card.kind === 'questions' && card.questions.length === answer.answers.length;
    case 'agentDecides':
      return card.kind === 'questions';
    case 'start':
    case 'keepPlanning':
      return card.kind === 'plan';
    case 'consent':
      return card.kind === 'install';
    case 'subtaskEnded':
      return card.kind === 'subtask';
  }
}
