import { z } from 'zod';
import type { Question } from '#shared/domain/cards.ts';
import { labelOf, optional } from '../../tools/parameters.ts';
import { type Tool, ToolError } from '../../tools/tool.ts';

const MAX_QUESTIONS = 10;
const MAX_OPTIONS = 10;
const MAX_QUESTION_LENGTH = 4000;
const MAX_OPTION_LENGTH = 500;

function optionText(value: unknown): unknown {
  const label = labelOf(value);
  const { description = label } = Object(value) as { description?: unknown };
  return typeof label === 'string' && typeof description === 'string' && ![label, ''].includes(description)
    ? `${label}: ${description}`
    : label;
}

const question = z.object({
  question: z.string(),
  options: optional(z.array(z.preprocess(optionText, z.string()))),
  multiple: optional(z.boolean()),
});
const input = z.object({
  questions: z.array(z.preprocess((value) => (typeof value === 'string' ? { question: value } : value), question)),
});
type Input = z.infer<typeof input>;

/** With no options, the user answers in their own words. */
function questionsOf({ questions }: Input): Question[] {
  if (questions.length === 0 || questions.length > MAX_QUESTIONS) {
    throw new ToolError(`Ask from 1 to ${MAX_QUESTIONS} questions at once, not ${questions.length}.`);
  }
  return questions.map(({ question, options = [], multiple = false }, index) => {
    const distinct = [...new Set(options.map((option) => option.trim()).filter(Boolean))];
    const fault = (what: string): ToolError => new ToolError(`Not shown: question ${index + 1} ${what}.`);
    if (question.trim() === '') throw fault('is empty');
    if (question.length > MAX_QUESTION_LENGTH) throw fault(`is longer than ${MAX_QUESTION_LENGTH} characters`);
    if (distinct.length > MAX_OPTIONS) {
      throw fault(
        `has ${distinct.length} options. Offer the best ${MAX_OPTIONS} at most: the user can always type another`,
      );
    }
    if (distinct.some(({ length }) => length > MAX_OPTION_LENGTH))
      throw fault(`has an option longer than ${MAX_OPTION_LENGTH} characters`);
    return { question: question.trim(), options: distinct, multiple };
  });
}

export const askFollowupQuestion: Tool<Input> = {
  name: 'ask_followup_question',
  description:
    'Ask the user what you cannot find out yourself, and wait for the answer. Give each question 2-5 short options; the user can also type their own. Set multiple if several may be chosen.',
  input,
  // Other agents' tool of this name takes one question.
  adapt: (given) => ('question' in given && !('questions' in given) ? { questions: [given] } : given),
  action: () => Promise.resolve({ kind: 'none' }),
  ask: async (given) => ({ kind: 'questions', questions: questionsOf(given) }),

  async run(given, _context, answer) {
    if (answer?.kind !== 'answers') {
      return { output: 'Let the agent decide: choose what is best yourself, say what you chose, and go on.' };
    }
    const pairs = questionsOf(given).map(
      ({ question }, index) => `${question}\nAnswer: ${answer.answers[index]?.join('; ')}`,
    );
    return { output: pairs.join('\n\n') };
  },
};
