export interface Item {
  name: string;
  /** In cents. */
  price: number;
  quantity: number;
}

export function total(items: Item[]): number {
  return items.reduce((sum, item) => sum + item.price * item.quantity, 0);
}

export function count(items: Item[]): number {
  return items.reduce((sum, item) => sum + item.quantity, 0);
}
