import { count, type Item, total } from './cart.ts';

export function receipt(items: Item[]): string {
  return `${count(items)} items, $${(total(items) / 100).toFixed(2)}`;
}
