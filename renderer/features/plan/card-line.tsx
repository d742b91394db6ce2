import type { ReactNode } from 'react';
import type { Card, CardAnswer } from '#shared/domain/cards.ts';

export function CardLine(_props: {
  card: Card;
  answer?: CardAnswer /** The turn ended with no answer. */;
  closed: boolean;
}): ReactNode {
  return null;
}
