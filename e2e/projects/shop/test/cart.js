import assert from 'node:assert/strict';
import { test } from 'node:test';
import { count, total } from '../src/cart.ts';

const items = [
  { name: 'tea', price: 450, quantity: 2 },
  { name: 'cup', price: 1200, quantity: 1 },
];

test('adds up the prices', () => assert.equal(total(items), 2100));
test('counts the items', () => assert.equal(count(items), 3));
