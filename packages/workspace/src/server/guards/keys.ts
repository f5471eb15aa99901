import { createHash, randomBytes, timingSafeEqual } from 'node:crypto';

export const TICKET_MINUTES = 10;

export const makeSecret = (): string => randomBytes(32).toString('base64url');

const digest = (text: string): Buffer => createHash('sha256').update(text).digest();

/** Hashing first gives both one length, so the time taken tells nothing of either. */
const isSame = (given: string, secret: string): boolean => timingSafeEqual(digest(given), digest(secret));

/** What lets someone in: the token, or a ticket, which stands in for it once where others might see it. */
export class Credentials {
  readonly token: string;
  #tickets: { readonly secret: string; readonly endsAt: number }[] = [];

  constructor(token: string) {
    this.token = token;
  }

  isToken(given: string): boolean {
    return isSame(given, this.token);
  }

  issueTicket(): string {
    const secret = makeSecret();
    this.#tickets.push({ secret, endsAt: Date.now() + TICKET_MINUTES * 60_000 });
    return secret;
  }

  redeemTicket(given: string): boolean {
    const ticket = this.#tickets.find(({ secret }) => isSame(given, secret));
    this.#tickets = this.#tickets.filter((each) => each !== ticket);
    return ticket !== undefined && ticket.endsAt > Date.now();
  }
}
