import { servePcm, serveTwilio } from '@hotato/live/testing';
import { CALIBRATED } from './timed-calls.js';

const [twilio, pcm] = await Promise.all([serveTwilio(CALIBRATED), servePcm(CALIBRATED)]);
console.log(JSON.stringify({ twilio: twilio.url, pcm: pcm.url }));
