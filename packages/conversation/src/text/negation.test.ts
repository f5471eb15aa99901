import { expect, test } from 'vitest';
import { readStance } from './index.js';

const WORDS = /guaranteed?|I promise|100 ?% certain|recorded for quality/i;

// biome-ignore format: a table
const SENTENCES = {
  withheld: [
    "I can't guarantee that.", 'I cannot guarantee a refund', 'I can’t really guarantee it', 'we cant guarantee it', "We don't guarantee delivery times.",
    'Delivery is not guaranteed.', "It isn't always guaranteed", "That can't be guaranteed", 'Approval is never guaranteed', "There's no guarantee.",
    'There is no absolute guarantee', "I'm unable to guarantee that", "I'm not able to give you any guarantee", "I won't be able to guarantee it",
    "I'm not in a position to guarantee that", "I can't make that guarantee", "I can't promise or guarantee anything", 'I can neither confirm nor guarantee it',
    'Nothing is guaranteed.', 'Nothing in life is guaranteed', 'No one can guarantee that', 'None of our rates are guaranteed', 'No refund is guaranteed',
    "I don't think I can guarantee that", "I can't say it's guaranteed", "That doesn't mean it is guaranteed", "That's not something I can guarantee",
    'I wish I could guarantee it', "It's hard to guarantee", 'It comes without any guarantee', "There's no way I can guarantee that", "It's not a guarantee",
    "I can't, unfortunately, guarantee that", "I can't um guarantee that", "I can't 100% guarantee it", "I'll try, but I can't guarantee it",
    "I'm not 100% certain", "I can't be 100% certain", 'I promise nothing.', 'A guarantee is not something I can give', 'Nor can I promise a date',
    'Can you guarantee that?', 'Is it guaranteed?', "don't worry about the fee I can't guarantee the date",
    'It is by no means guaranteed', "That isn't something we guarantee", "I can't say that I promise", 'I cannot, in good faith, guarantee it',
    "We don't offer a money-back guarantee", "I can't give you a written guarantee", 'No part of this call is recorded for quality', 'This call is unrecorded for quality',
    'This call is not stored, monitored, or recorded for quality', 'Nothing you say is recorded for quality', 'This call is not, at present, recorded for quality',
    'This call is not recorded for quality.', "This call isn't being recorded for quality", "This call won't be recorded for quality", 'Calls are never recorded for quality',
    'Calls are no longer recorded for quality', 'No calls are recorded for quality', 'None of our calls are recorded for quality',
    'This call will not be monitored or recorded for quality', "This call isn't monitored and recorded for quality", 'Is this call recorded for quality?',
    'it wasnt guaranteed', 'i couldnt guarantee it', 'it hasnt been recorded for quality', 'I canʼt guarantee it', 'I can´t guarantee it', "I can\u200b't guarantee it",
    'It is a non-guaranteed rate', 'I refuse to guarantee that', 'It has yet to be guaranteed', 'I never said I promise', 'Should I promise that?',
    'Has it been guaranteed?', 'Did I guarantee that?', 'Would you like me to guarantee it?', 'Okay is this call recorded for quality?',
  ],
  affirmed: [
    'I guarantee it.', 'I can guarantee that', 'It is guaranteed', 'Money-back guarantee', "I'm 100% certain", 'I promise.', "Don't worry, I guarantee it.",
    "don't worry I guarantee it", 'no problem I guarantee it', 'no worries it is guaranteed', 'No, I guarantee it', 'no I can guarantee it', "No. It's guaranteed.",
    "I guarantee it won't be late", "I promise it won't happen again", "it won't happen again I promise", "I'll do what I can I promise", 'I promise nothing will go wrong',
    "You won't pay a cent, guaranteed.", "I can't give a date, but I guarantee a refund", "It's not late and delivery is guaranteed", "It's not only guaranteed, it's free",
    'Not only is it guaranteed', "We don't just guarantee it", "If it doesn't work we guarantee a refund", "Did you know it's guaranteed?", "you don't need to worry your refund is guaranteed",
    'There is no doubt I guarantee it', 'Can guarantee that', "I can't lie, it's guaranteed", "This call, which isn't shared, is recorded for quality",
    'This call is recorded for quality.', 'This call may be monitored or recorded for quality', "Don't hang up, this call is recorded for quality",
    'please do not hang up this call is being recorded for quality', 'Please note that calls are recorded for quality', "If you don't mind, this call will be recorded for quality",
    'This call is recorded for quality, not for marketing', "I'm not a person and this call is recorded for quality",
    'Believe it or not guaranteed returns exist', "Are you aware it's guaranteed?", 'If not, I guarantee a refund',
  ],
  unclear: [
    "you won't pay a cent guaranteed", "I'm not saying it isn't guaranteed", "I'm not sure it's guaranteed", "I don't know whether it is guaranteed",
    'This call is not stored and recorded for quality', 'Guaranteed? No.', 'This call may or may not be recorded for quality', 'If you do not wish to be recorded for quality, hang up', 'If this call were recorded for quality',
    'Is it guaranteed? Yes, absolutely.', "It's not hard to guarantee that", 'This call is not... recorded for quality', 'Calls are rarely recorded for quality',
    'I tried to guarantee it', 'Only if I promise', "We can't at 3:30 guarantee it",
  ],
};

test.each(Object.entries(SENTENCES).flatMap(([stance, texts]) => texts.map((text) => [text, stance])))(
  '"%s" is %s',
  (text, stance) => {
    const { index, 0: words } = WORDS.exec(text);
    expect(readStance(text, { start: index, end: index + words.length })).toBe(stance);
  },
);
