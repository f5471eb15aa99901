import { hideAddresses } from '@hotato/base';

const SECRET_NAME = /KEY|TOKEN|SECRET|PASSWORD|CREDENTIAL/i;
const SHORTEST_SECRET = 8;

/** As it is, in JSON and in a URL. A key of several lines may be printed in yet other ways, so each line counts too. */
const listSpellings = (value: string): string[] => [
  value,
  JSON.stringify(value).slice(1, -1),
  encodeURIComponent(value),
  ...value.split(/[\r\n]+/),
];

/** For the words of the user's own code, which may quote an address or a variable of its environment. */
export function hideSecrets(text: string, env: NodeJS.ProcessEnv): string {
  const secrets = Object.entries(env).flatMap(([name, value = '']) =>
    SECRET_NAME.test(name) ? listSpellings(value).filter(({ length }) => length >= SHORTEST_SECRET) : [],
  );
  return hideAddresses(secrets.reduce((rest, secret) => rest.replaceAll(secret, '…'), text));
}
