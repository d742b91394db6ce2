import type { Failure } from '#shared/domain/failure.ts';
import type { Settings } from '#shared/domain/settings.ts';

export interface Spent {
  tokens: number;
  /** In US dollars, of the requests whose price is known. */
  cost: number;
  tokensToday: number;
  elapsedMs: number;
}

export function exceededLimit({ tokens, cost, tokensToday, elapsedMs }: Spent, limits: Settings): Failure | undefined {
  if (tokens >= limits.taskTokens) return { code: 'taskTokens', params: { limit: limits.taskTokens } };
  if (limits.taskCost !== null && cost >= limits.taskCost)
    return { code: 'taskCost', params: { limit: limits.taskCost } };
  if (tokensToday >= limits.dailyTokens) return { code: 'dailyTokens', params: { limit: limits.dailyTokens } };
  if (elapsedMs >= limits.taskMinutes * 60_000) return { code: 'taskMinutes', params: { limit: limits.taskMinutes } };
  return undefined;
}
