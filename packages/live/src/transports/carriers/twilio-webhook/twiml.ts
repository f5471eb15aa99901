import { HotatoError } from '@hotato/base';
import type { XmlElement } from '@rgrove/parse-xml';

/** Where a TwiML document sends the call. Addresses are as it wrote them. */
export type TwimlStep =
  | { readonly verb: 'Stream'; readonly url: string; readonly parameters: Record<string, string> }
  | { readonly verb: 'Redirect'; readonly url: string; readonly method: 'GET' | 'POST' };

const USE_SIP = 'Call the number through a SIP trunk, with sipCall().';
const USE_STREAM = 'Have it answer with <Connect><Stream>.';

/** After each of these verbs, no stream of the same document would be reached while the caller only waits. */
const DEAD_ENDS: Readonly<Record<string, string>> = {
  Reject: `rejects the call. Check its log, and "from" and "to".`,
  Hangup: `hangs up before any stream. Check its log, and "from" and "to".`,
  Dial: `hands the call on with <Dial>, which only Twilio can follow. Give sipCall() the agent's SIP address, or the number and a trunk.`,
  Enqueue: `puts the call in a queue, which only Twilio can follow. ${USE_SIP}`,
  Record: `records a message before any stream. ${USE_SIP}`,
};

export const badTwiml = (fault: string): HotatoError =>
  new HotatoError('backend_unavailable', `The webhook's TwiML ${fault}`);

const listElements = (parent: { children: readonly { type: string }[] }): XmlElement[] =>
  parent.children.filter((node): node is XmlElement => node.type === 'element');

/** Passes over what Twilio would say or play first, as for a caller who presses nothing. */
export function readTwiml(text: string): TwimlStep {
  const verbs = listElements(parse(text));
  for (const verb of verbs) {
    if (verb.name === 'Connect') return readConnect(verb);
    if (verb.name === 'Redirect')
      return {
        verb: 'Redirect',
        url: verb.text.trim(),
        method: /^get$/i.test(verb.attributes.method ?? '') ? 'GET' : 'POST',
      };
    if (Object.hasOwn(DEAD_ENDS, verb.name)) throw badTwiml(DEAD_ENDS[verb.name] as string);
  }
  if (verbs.some((verb) => verb.name === 'Start' && listElements(verb).some(({ name }) => name === 'Stream')))
    throw badTwiml(`has only <Start><Stream>, on which an agent can listen but not speak. ${USE_STREAM}`);
  if (verbs.some(({ name }) => name === 'Gather'))
    throw badTwiml('waits in <Gather>, and has no stream. Give the address of the step that connects the agent.');
  throw badTwiml(`has no stream. ${USE_STREAM}`);
}

function readConnect(connect: XmlElement): TwimlStep {
  const [noun] = listElements(connect);
  if (noun?.name === 'ConversationRelay')
    throw badTwiml(
      `connects <ConversationRelay>, which cannot be timed this way: Twilio does the listening and the speaking, and the socket carries only text. ${USE_SIP}`,
    );
  if (noun?.name !== 'Stream')
    throw badTwiml(`has a <Connect> with no <Stream> in it, which only Twilio can follow. ${USE_SIP}`);
  const { url } = noun.attributes;
  if (!url?.trim()) throw badTwiml('has a <Stream> with no url. Give it one.');
  const parameters = listElements(noun).flatMap(({ name: element, attributes: { name, value = '' } }) =>
    element === 'Parameter' && name ? [[name, value]] : [],
  );
  return { verb: 'Stream', url: url.trim(), parameters: Object.fromEntries(parameters) };
}

function parse(text: string): XmlElement {
  const { parseXml }: typeof import('@rgrove/parse-xml') = require('@rgrove/parse-xml');
  let root: XmlElement | null;
  try {
    root = parseXml(text).root;
  } catch (error) {
    // The parser's own message quotes the document, which may hold a token.
    const { line, column } = Object(error);
    const place = line ? ` at line ${line}, column ${column}` : '';
    throw badTwiml(`is not well-formed XML${place}. Look for a bare "&", or for space before "<?xml".`);
  }
  if (root?.name !== 'Response')
    throw badTwiml("has no <Response> around it. Check that the address is the voice webhook's.");
  return root;
}
