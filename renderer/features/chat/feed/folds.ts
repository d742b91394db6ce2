import { createContext, use } from 'react';
import { create } from 'zustand';

/** Names the feed item being drawn. */
export const FoldScope = createContext('');

/** Outside the rows, since a virtual list forgets those that scroll away. */
const useFolds = create<Record<string, boolean>>(() => ({}));

export function useFold(name: string, openAtFirst: boolean): [open: boolean, toggle: () => void] {
  const key = `${use(FoldScope)}/${name}`;
  const open = useFolds((folds) => folds[key]) ?? openAtFirst;
  return [open, () => useFolds.setState({ [key]: !open })];
}
