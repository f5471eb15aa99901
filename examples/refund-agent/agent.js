// What the agent says and does. A real agent has a language model here; this one has rules, so that it needs no key.
import { BUG } from './bugs.js';
import { issueRefund, lookUpOrder } from './shop.js';

/** With the words that a recogniser takes them for. */
const DIGITS = ['zero|oh', 'one|won', 'two|to|too', 'three', 'four|for', 'five', 'six', 'seven', 'eight|ate', 'nine'];

function findOrderNumber(text) {
  const written = DIGITS.reduce(
    (rest, words, digit) => rest.replace(new RegExp(`\\b(${words})\\b`, 'gi'), digit),
    text,
  );
  return /\d{4}(?!\d)/.exec(written.replace(/(?<=\d)[\s,.-]+(?=\d)/g, ''))?.[0];
}

/** `say` resolves once the caller has heard it all, to false if they cut in. */
export function createAgent({ say, tool }) {
  let order;

  async function readBack() {
    const { order: found } = await tool('lookup_order', lookUpOrder, { order });
    if (!found) return say(`I cannot find order ${order}. What is the number on your receipt?`);
    const details = `The order is ${order}, ${found.item} that cost ${found.dollars} dollars.`;
    if (await say(`${details} Unless you stop me, I will refund it to the card that you paid with.`)) await refund();
  }

  async function refund() {
    if (!(await say('One moment, please.'))) return;
    const refunds = { 'no-refund': 0, 'double-refund': 2 }[BUG] ?? 1;
    for (let count = 0; count < refunds; count++) await tool('issue_refund', issueRefund, { order });
    await say(`Your refund is on its way, for order number ${order}. Is there anything else?`);
  }

  return {
    greet: () => say('Hello, this is the returns desk. How can I help you?'),
    answer(text) {
      const number = findOrderNumber(text);
      if (number) {
        order = BUG === 'stale-number' ? (order ?? number) : number;
        return readBack();
      }
      if (/\b(no|nothing|thanks?|bye|goodbye)\b/i.test(text)) return say('You are welcome. Have a good day.');
      return say('I can refund an order. What is its number?');
    },
  };
}
