import type { ModelChoice } from '#shared/domain/models.ts';

interface HostedProvider {
  title: string;
  /** Where people keep its key. The key in one is sent to this provider's own address alone. */
  variables: string[];
  /** What is offered to someone who has a key and has not chosen yet. */
  suggested: ModelChoice;
}

export const HOSTED_PROVIDERS: readonly HostedProvider[] = [
  {
    title: 'Anthropic',
    variables: ['ANTHROPIC_API_KEY'],
    suggested: { provider: 'anthropic', name: 'claude-sonnet-5-5' },
  },
  { title: 'OpenAI', variables: ['OPENAI_API_KEY'], suggested: { provider: 'openai', name: 'gpt-6.1-sol' } },
  {
    title: 'Google',
    variables: ['GEMINI_API_KEY', 'GOOGLE_GENERATIVE_AI_API_KEY', 'GOOGLE_API_KEY'],
    suggested: { provider: 'google', name: 'gemini-3.8-flash' },
  },
  {
    title: 'OpenRouter',
    variables: ['OPENROUTER_API_KEY'],
    suggested: { provider: 'openai-compatible', name: 'openrouter/auto', baseUrl: 'https://openrouter.ai/api/v1' },
  },
];
