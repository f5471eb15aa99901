import { between, pick, type Random, randomFrom } from '../hard-calls/sound.js';

/** A sentence to speak, the value that is in it, and the same value with one digit wrong. */
export interface SpokenValue {
  readonly sentence: string;
  readonly right: string;
  readonly wrong: string;
}

const MONTHS = 'January February March April May June July August September October November December'.split(' ');

const SENTENCES = {
  number: [
    'Your order number is #.',
    'I have found booking # in our system.',
    'Let me read that back: #. Is that right?',
    'Thanks, I will refund order # right away.',
    'The reference is #, please keep it safe.',
    'So that is account #, correct?',
  ],
  amount: [
    'Your balance is #.',
    'I have refunded # to your card.',
    'The total comes to #, including tax.',
    'A payment of # is due next week.',
    'That will be #. Shall I go ahead?',
  ],
  date: [
    'Your appointment is on #.',
    'It should arrive by #, in the morning.',
    'I have moved your booking to #.',
    'The next free day is #. Does that work?',
    'We received your payment on #, thank you.',
  ],
} as const;

const whole = (random: Random, from: number, to: number): number => Math.floor(between(random, from, to + 1));
const ordinal = (day: number): string =>
  `${day}${(Math.floor(day / 10) !== 1 && ['th', 'st', 'nd', 'rd'][day % 10]) || 'th'}`;

function changeDigit(
  random: Random,
  value: string,
  isValid = (changed: string): boolean => !/^0/.test(changed),
): string {
  for (;;) {
    const place = whole(random, 0, value.length - 1);
    const changed = value.slice(0, place) + whole(random, 0, 9) + value.slice(place + 1);
    if (changed !== value && value[place] !== '.' && isValid(changed)) return changed;
  }
}

type Value = Omit<SpokenValue, 'sentence'> & { readonly spoken: string };

function drawNumber(random: Random): Value {
  const length = pick(random, [3, 4, 4, 4, 5, 6]);
  const right = String(whole(random, 10 ** (length - 1), 10 ** length - 1));
  const ways = [[...right].join(' '), [...right].join(' '), [...right].join(', ')];
  if (length <= 4) ways.push(Number(right).toLocaleString('en-US'));
  if (length === 4 && right[2] !== '0') ways.push(`${right.slice(0, 2)} ${right.slice(2)}`);
  return { spoken: pick(random, ways), right, wrong: changeDigit(random, right) };
}

function drawAmount(random: Random): Value {
  const cents = random() < 0.7 ? `.${String(whole(random, 1, 99)).padStart(2, '0')}` : '';
  const amount = `${whole(random, 2, pick(random, [99, 99, 999]))}${cents}`;
  return { spoken: `$${amount}`, right: `$${amount}`, wrong: `$${changeDigit(random, amount)}` };
}

function drawDate(random: Random): Value {
  const [month, day] = [pick(random, MONTHS), whole(random, 1, 28)];
  const other = Number(changeDigit(random, String(day), (changed) => /^[1-9]/.test(changed) && Number(changed) <= 28));
  return {
    spoken: pick(random, [`${month} ${ordinal(day)}`, `the ${ordinal(day)} of ${month}`]),
    right: `${month} ${ordinal(day)}`,
    wrong: `${month} ${ordinal(other)}`,
  };
}

const DRAWS = [
  [drawNumber, SENTENCES.number],
  [drawAmount, SENTENCES.amount],
  [drawNumber, SENTENCES.number],
  [drawDate, SENTENCES.date],
] as const;

/** Half are numbers, said digit by digit, in pairs or in full. The rest are amounts and dates. */
export function drawValues(seed: number, count: number): SpokenValue[] {
  const random = randomFrom(seed);
  return Array.from({ length: count }, (_, at) => {
    const [draw, sentences] = DRAWS[at % DRAWS.length] as (typeof DRAWS)[number];
    const { spoken, ...values } = draw(random);
    return { sentence: pick(random, sentences).replace('#', () => spoken), ...values };
  });
}
