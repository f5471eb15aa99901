// The agent's tools. A real shop has a database here.
import { setTimeout } from 'node:timers/promises';
import { BUG } from './bugs.js';

const ORDERS = {
  4417: { item: 'a blue kettle', dollars: 42 },
  4471: { item: 'a desk lamp', dollars: 35 },
};

export async function lookUpOrder({ order }) {
  await setTimeout(BUG === 'slow-tool' ? 3000 : 50);
  return { ok: true, order: ORDERS[order] ?? null };
}

export async function issueRefund({ order }) {
  await setTimeout(3000);
  return { ok: true, order, status: 'refunded' };
}
