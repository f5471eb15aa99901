import { expect, test } from 'vitest';
import { readReplyEnd } from './reply-end.js';

test.for([
  ['One moment, please.', 'holding'],
  ['one moment please?', 'holding'],
  ['Sure. Let me quickly check that for you. Thanks.', 'holding'],
  ['I’ll pull up your account', 'holding'],
  ['Bear with me.', 'holding'],
  ['Okay, I am still looking.', 'holding'],
  ['I am still lurking.', 'holding'],
  ['I am still waiting for your number.', 'unsure'],
  ['Give me a few seconds.', 'holding'],
  ['One moment, please. Your order has been refunded.', 'unsure'],
  ['You called a moment ago.', 'unsure'],
  ['Okay.', 'unsure'],
  ['', 'unsure'],
  ['Could you hold on a moment?', 'over'],
  ['Let me know if you need more help.', 'over'],
  ['Is there anything else', 'over'],
  ['Please tell me your order number.', 'over'],
  ['Thank you for calling. Goodbye.', 'over'],
  ['Thank you for calling good-by.', 'over'],
  ['Wie kann ich helfen?', 'over'],
])('"%s" ends as %s', ([text, ending]) => expect(readReplyEnd(text)).toBe(ending));
