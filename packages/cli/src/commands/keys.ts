import { join } from 'node:path';
import { exists, HotatoError, oneLine, paragraphs, readBytes, shellWord, table, writeFile } from '@hotato/base';
import { hotatoCommand } from '@hotato/base/project';
import {
  createKey,
  listKeyFiles,
  listOwnKeys,
  REQUIRE_SIGNED_TERMS,
  readChosenKeyId,
  requireOwnKey,
  signByDefault,
  toPem,
} from '@hotato/contracts';
import { type CommandDefinition, TASK_CODES, toOutcome } from '../command.js';

const FOLDER = 'trusted-keys';
const SIGNS_FROM_NOW = 'From now on, "pin", "contract create" and "contract update" sign with it.';
const RULE =
  'While this file is here, hotato refuses a contract that has only a label record, which covers neither its bounds nor its onset.\n';

const explainGate = (folder: string): string =>
  [
    `Sign the contracts that you have:  ${hotatoCommand('contract sign contracts')}`,
    `Check them with no secret:         ${hotatoCommand(`contract verify contracts --trusted-keys ${shellWord(folder)}`)}`,
    `Once the folder is merged, give the GitHub Action the input "trusted-keys: ${oneLine(folder)}".`,
  ].join('\n');

const create: CommandDefinition = {
  name: 'keys create',
  summary: 'make a key of your own, which then signs the contracts that you create or update',
  exitCodes: TASK_CODES,
  configure() {},
  run() {
    const others = listOwnKeys().length;
    const { id, file, publicFile } = createKey();
    signByDefault();
    return toOutcome(
      { kind: 'keys-create', key_id: id, private_key_path: file, public_key_path: publicFile },
      paragraphs(
        `Made key ${id}. Its private half is ${oneLine(file)}: never share or commit that.`,
        others > 0
          ? `You now have ${others + 1} keys. To sign with this one, set HOTATO_SIGN_KEY_ID to ${id}.`
          : SIGNS_FROM_NOW,
        `Next, write its public half into your repository, and commit it: ${hotatoCommand(`keys export ${FOLDER}`)}`,
        explainGate(FOLDER),
      ),
    );
  },
};

const list: CommandDefinition = {
  name: 'keys list',
  summary: 'list your keys, and show which one signs',
  exitCodes: TASK_CODES,
  configure() {},
  run() {
    const own = listOwnKeys();
    const chosen = readChosenKeyId() ?? (own.length === 1 ? own[0]?.id : undefined);
    const keys = own.map(({ id, file }) => ({ key_id: id, private_key_path: file, signs: id === chosen }));
    const rows = keys.map(({ key_id: id, private_key_path: file, signs }) => [id, signs ? 'signs' : '', oneLine(file)]);
    return toOutcome(
      { kind: 'keys-list', keys },
      keys.length === 0
        ? `You have no key. Make one: ${hotatoCommand('keys create')}`
        : paragraphs(
            table(rows).join('\n'),
            !keys.some(({ signs }) => signs) && 'To choose the one that signs, set HOTATO_SIGN_KEY_ID to its id.',
          ),
    );
  },
};

const exportKey: CommandDefinition = {
  name: 'keys export',
  summary: 'write your public key into a folder of trusted keys, for you to commit',
  exitCodes: TASK_CODES,
  configure(command) {
    command.argument('[dir]', 'the folder of trusted keys', FOLDER);
  },
  run(_, [folder = FOLDER]) {
    const key = requireOwnKey();
    const [path, pem] = [join(folder, `${key.id}.pub`), toPem(key)];
    if (exists(path) && String(readBytes(path)).replaceAll('\r', '') !== pem)
      throw new HotatoError('file_exists', `${path} already exists, and holds something else. Rename or delete it.`);
    // A folder that is in use keeps the rule that its owners chose.
    const isFirstKey = !exists(folder) || listKeyFiles(folder).length === 0;
    const rule = join(folder, REQUIRE_SIGNED_TERMS);
    if (isFirstKey) writeFile(rule, RULE);
    writeFile(path, pem);
    const isNewSigner = signByDefault();
    return toOutcome(
      { kind: 'keys-export', key_id: key.id, public_key_path: path },
      paragraphs(
        [
          `Wrote ${oneLine(path)}. Commit it, under any name that you like.`,
          isNewSigner && SIGNS_FROM_NOW,
          isFirstKey && `Commit ${oneLine(rule)} too: it refuses a contract of which only the label is signed.`,
        ]
          .filter(Boolean)
          .join('\n'),
        explainGate(folder),
      ),
    );
  },
};

export const KEY_COMMANDS: readonly CommandDefinition[] = [create, list, exportKey];
