import type { Platform } from '@hotato/schema';
import type { Vendor } from '../vendor.js';
import { bland } from './bland.js';
import { cartesia } from './cartesia.js';
import { elevenlabs } from './elevenlabs.js';
import { millis } from './millis.js';
import { retell } from './retell.js';
import { synthflow } from './synthflow.js';
import { twilio } from './twilio.js';
import { vapi } from './vapi.js';

export const VENDORS: Readonly<Record<Platform, Vendor>> = {
  vapi,
  retell,
  twilio,
  bland,
  elevenlabs,
  synthflow,
  millis,
  cartesia,
};
