import { hideAddresses } from '@hotato/base';

const SECRET_NAME = /KEY|TOKEN|SECRET|PASSWORD|CREDENTIAL/i;
const SHORTEST_SECRET = 8;

/** For the words of the user's own code, which may quote an address or a variable of its environment. */
export function hideSecrets(text: string, env: NodeJS.ProcessEnv): string {
  const secrets = Object.entries(env).flatMap(([name, value = '']) =>
    SECRET_NAME.test(name) && value.length >= SHORTEST_SECRET ? [value] : [],
  );
  return hideAddresses(secrets.reduce((rest, secret) => rest.replaceAll(secret, '…'), text));
}
