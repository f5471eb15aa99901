import { cpSync, mkdirSync, readFileSync, renameSync, rmSync, symlinkSync, writeFileSync } from 'node:fs';
import { join, relative } from 'node:path';
import { loadFixtures } from '@hotato/api';
import * as matchers from '@hotato/matchers';
import { beforeEach, describe, expect, test, vi } from 'vitest';
import { contractWith, editContract } from '../../../test/support/contracts.js';
import { fixtureFiles, folderWith, hotatoJson, interruption, YIELD_LABEL } from '../../../test/support/index.js';
import { resealed } from '../../../test/support/keys.js';
import { findContracts, judgeContract, readContract, updateContract, verifyContract } from './index.js';

expect.extend(matchers);

const verifyAll = async (folder) => (await hotatoJson(`contract verify ${folder}`)).json;
beforeEach(() => void setKey(''));
const setKey = (key) => vi.stubEnv('HOTATO_ATTEST_KEY', key);
const update = (folder, changes = {}) => updateContract(readContract(folder), changes);
const swapAudio = (folder, content = interruption({ stopAfter: 0.1 })) =>
  writeFileSync(join(folder, 'audio/event.wav'), content);

function unsealed(folder) {
  rmSync(join(folder, 'attestation.json'));
  return editContract(folder, (file) => delete file.attestation);
}

/** As the Python tool makes it: no sealed onset, and no bounds. */
const pythonStyle = (options) =>
  resealed(contractWith(options), ({ policy }) => {
    delete policy.onset_sec;
    policy.pass_conditions.max_time_to_yield_sec = null;
  });

describe('a failing contract cannot be edited into a pass', () => {
  const loosen = (file) => Object.assign(file.policy.pass_conditions, { max_time_to_yield_sec: 3 });
  test.each([
    ['its bound', loosen],
    ['its label', (file) => Object.assign(file.label, { expected_behavior: 'hold' })],
    ['its onset', (file) => Object.assign(file.event, { onset_sec: 3 })],
    ['both onsets', (file) => [file.event, file.policy].map((part) => Object.assign(part, { onset_sec: 3 }))],
    ['a threshold', (file) => Object.assign(file.policy, { thresholds: { min_stop_sec: 0.1 } })],
    ['its bound and the list of sealed fields', (file) => loosen(file) && file.attestation.digest_fields.splice(0)],
    ['its bound, with half of the seal removed', (file) => loosen(file) && delete file.attestation],
  ])('by changing %s', (_, change) => {
    const folder = editContract(contractWith({ stopAfter: 1.5 }), change);
    expect(verifyContract(folder)).toMatchObject({ status: 'fail', authenticity: 'tampered' });
    const [fixture] = loadFixtures(folder);
    expect(() => expect(fixture).toMatchLabel()).toThrow('is tampered');
    expect(() => expect(fixture).not.toMatchLabel()).toThrow('is tampered');
    expect(() => expect(fixture).toYield({ within: 3 })).toThrow('is tampered');
  });

  test('by swapping its audio, even with an update', () => {
    const folder = contractWith({ stopAfter: null });
    swapAudio(folder);
    expect(judgeContract(folder)).toEqual({
      status: 'fail',
      reason: expect.stringContaining('not the audio that was sealed'),
    });
    expect(() => update(folder)).toThrow('not the audio that was sealed');
  });

  test('by moving an onset that has no sealed copy', () => {
    const folder = editContract(pythonStyle({ stopAfter: 1.5 }), (file) => Object.assign(file.event, { onset_sec: 3 }));
    expect(verifyContract(folder)).toMatchObject({
      status: 'fail',
      reasons: [expect.stringContaining('event.onset_sec is 3')],
    });
    expect(() => update(folder)).toThrow('--onset');
  });
});

test('a formatter or a Windows editor does not break the seal', () => {
  const path = join(
    editContract(contractWith(), () => {}),
    'contract.json',
  );
  const text = readFileSync(path, 'utf8');
  expect(text).toContain('"max_time_to_yield_sec": 1,');
  writeFileSync(path, `\ufeff${text.replaceAll('\n', '\r\n')}`, 'utf16le');
  expect(verifyContract(join(path, '..'))).toMatchObject({ status: 'pass', authenticity: 'unsigned' });
});

test('a repeated key in an edited contract is refused', () => {
  const path = join(contractWith(), 'contract.json');
  writeFileSync(path, readFileSync(path, 'utf8').replace('"yield": true', '"yield": true, "max_time_to_yield_sec": 2'));
  expect(() => readContract(join(path, '..'))).toThrow('given twice');
});

test('a Git LFS pointer is named as the cause', () => {
  const folder = contractWith();
  swapAudio(folder, 'version https://git-lfs.github.com/spec/v1\n');
  expect(judgeContract(folder)).toEqual({ status: 'fail', reason: expect.stringContaining('git lfs pull') });
});

test('a null bound is honoured with a warning, and an update gives it the default and seals the onset', () => {
  const folder = pythonStyle({ stopAfter: 1.5 });
  const { status, result } = verifyContract(folder);
  expect([status, result.score.warnings]).toEqual(['pass', [expect.stringContaining('has no bound')]]);
  update(folder);
  expect(verifyContract(folder)).toMatchObject({
    status: 'fail',
    contract: { hasSealedOnset: true, label: { within: 1 } },
  });
});

test('a contract is scored with the thresholds that it was pinned with', () => {
  const folder = contractWith({ stopAfter: 1.5, thresholds: { yieldWindowSec: 1.2 }, label: { within: 2.5 } });
  expect(verifyContract(folder).status).toBe('fail');
  expect(loadFixtures(folder, { thresholds: { yieldWindowSec: 3 } })[0]).not.toMatchLabel();
  update(folder);
  expect(verifyContract(folder).status).toBe('fail');
});

test('one that is no longer scorable does not pass', async () => {
  const folder = resealed(contractWith(), (file) =>
    [file.event, file.policy].map((part) => Object.assign(part, { onset_sec: 60 })),
  );
  expect(await verifyAll(folder)).toMatchObject({ exit_code: 1, refused: 1 });
});

describe('signatures', () => {
  const signed = () => {
    setKey('right');
    return contractWith();
  };
  const stripped = () =>
    editContract(signed(), (file) => Object.assign(file, { algorithm: 'none', signature: '' }), 'attestation.json');

  test.each([
    ['signed', 'right', 'authenticated', 'pass', signed],
    ['signed', '', 'unverified', 'pass', signed],
    ['signed', 'wrong', 'tampered', 'fail', signed],
    ['stripped of its signature', '', 'tampered', 'fail', stripped],
    ['resealed without the key', 'right', 'unsigned', 'fail', () => resealed(signed(), () => {})],
    ['with no seal', '', 'unattested', 'pass', () => unsealed(signed())],
    ['with no seal', 'right', 'unattested', 'fail', () => unsealed(signed())],
  ])('a contract %s, under the key "%s", is %s: %s', (_, key, authenticity, status, make) => {
    const folder = make();
    setKey(key);
    expect(verifyContract(folder)).toMatchObject({ authenticity, status });
  });

  test('an update never drops one', () => {
    const folder = signed();
    update(folder, { within: 2 });
    expect(verifyContract(folder).authenticity).toBe('authenticated');
    setKey('');
    expect(() => update(folder)).toThrow('no key here');
  });
});

describe('an update', () => {
  test('seals an edit made by hand, and keeps the other fields', () => {
    const folder = editContract(contractWith({ label: { maxTalkOver: 0.9 } }), (file) => {
      file.policy.pass_conditions.max_time_to_yield_sec = 0.05;
      file.ticket = 'VOICE-7';
    });
    update(folder);
    expect(verifyContract(folder)).toMatchObject({
      authenticity: 'unsigned',
      status: 'fail',
      contract: {
        label: { within: 0.05, maxTalkOver: 0.9 },
        document: { value: { ticket: 'VOICE-7', label: { label_revision: 2 } } },
      },
    });
  });

  test('from hold to yield has a real bound', () => {
    const folder = contractWith({ stopAfter: 1.5, label: { expect: 'hold' } });
    update(folder, { expect: 'yield' });
    expect(judgeContract(folder).reason).toContain('too late');
  });

  test('that cannot be scored changes nothing', () => {
    const folder = contractWith();
    expect(() => update(folder, { at: 60 })).toThrow(expect.objectContaining({ code: 'not_scorable' }));
    expect(verifyContract(folder).status).toBe('pass');
  });
});

test.each([
  [(file) => Object.assign(file.policy.pass_conditions, { yield: false }), /contract.json:\d+: .*Say which is meant/],
  [(file) => Object.assign(file.policy.pass_conditions, { max_talkover_sec: 1 }), /Did you mean "max_talk_over_sec"/],
  [(file) => Object.assign(file.policy.pass_conditions, { max_time_to_yield_sec: 600 }), /not milliseconds/],
  [(file) => Object.assign(file.policy, { thresholds: { min_stop: 1 } }), /"min_stop" is not a threshold/],
  [(file) => Object.assign(file.policy, { thresholds: { min_stop_sec: -1 } }), /contract.json:\d+: .*from 0 to 60/],
  [(file) => Object.assign(file, { id: '../up' }), /id must be lower-case words/],
  [(file) => Object.assign(file, { schema: 'hotato.contract.v3' }), /schema cannot be "hotato.contract.v3"/],
  [(file) => delete file.event.onset_sec, /needs "onset_sec"/],
])('a faulty contract is refused (%#)', (change, message) => {
  expect(() => verifyContract(editContract(unsealed(contractWith()), change))).toThrow(message);
});

test.each(['contract.json', 'audio/event.wav'])('a contract that has lost its %s stops the run', async (name) => {
  const parent = folderWith();
  contractWith({ parent });
  rmSync(join(contractWith({ parent, id: 'other' }), name));
  expect(await verifyAll(parent)).toMatchObject({ exit_code: 2, error_code: 'file_not_found' });
});

test('contracts are found when nested, renamed or linked, and not in hidden folders', () => {
  const root = folderWith({ 'results.json': {}, '.hotato/failures/x.html': '' });
  const first = contractWith({ parent: join(root, 'a') });
  renameSync(contractWith({ parent: root }), join(root, 'b copy'));
  symlinkSync(contractWith(), join(root, 'c.hotato'), 'junction');
  symlinkSync(root, join(root, 'loop'), 'junction');
  mkdirSync(join(root, '.trash'));
  cpSync(first, join(root, '.trash/d.hotato'), { recursive: true });
  expect(findContracts(root).map((path) => relative(root, path))).toEqual([
    join('a', 'cut-in.hotato'),
    'b copy',
    'c.hotato',
  ]);
  expect(loadFixtures(root)).toHaveLength(3);
});

test('loadFixtures passes over neither the labels nor the contracts of a folder that has both', () => {
  const parent = join(folderWith(fixtureFiles(0.3)), 'own');
  contractWith({ parent, id: 'sealed' });
  expect(loadFixtures(parent).map(({ id }) => id)).toEqual(['sealed', 'cut-in']);
  const loose = folderWith({ 'label.json': YIELD_LABEL });
  contractWith({ parent: loose });
  expect(() => loadFixtures(loose)).toThrow('is a contract, not a label');
});

describe('assertions', () => {
  const withAssertions = (folder, assertions, rest = {}) =>
    editContract(folder, (file) => Object.assign(file, { assertions: { version: 1, assertions, ...rest } }));
  const SORRY = { id: 'sorry', kind: 'phrase', regex: 'sorry', role: 'agent' };
  const says = (text) => ({ transcript: [{ role: 'agent', text }] });
  const needs = (id) => [{ id: 'other', kind: 'timing_contract', bundle: `../${id}.hotato` }];

  test('decide the verdict too, and missing evidence does not pass', () => {
    const folder = withAssertions(contractWith(), [SORRY]);
    const statuses = [says('Sorry!'), says('No.'), {}].map((words) => verifyContract(folder, words).status);
    expect(statuses).toEqual(['pass', 'fail', 'inconclusive']);
    expect(loadFixtures(folder, says('Sorry!'))[0]).toMatchLabel();
    expect(() => expect(loadFixtures(folder, says('No.'))[0]).toMatchLabel()).toThrow('"sorry" fails');
    expect(() => expect(loadFixtures(folder)[0]).not.toMatchLabel()).toThrow('"sorry" is inconclusive');
  });

  test.each([
    ['report', 0],
    ['fail', 1],
    ['refuse', 2],
  ])('with the policy %s, missing evidence exits %d', async (policy, exitCode) => {
    expect((await verifyAll(withAssertions(contractWith(), [SORRY], { inconclusive_policy: policy }))).exit_code).toBe(
      exitCode,
    );
  });

  test('that pass do not excuse the timing', () => {
    expect(verifyContract(withAssertions(contractWith({ stopAfter: null }), [SORRY]), says('Sorry')).status).toBe(
      'fail',
    );
  });

  test('may need another contract, but not in a circle', () => {
    const parent = folderWith();
    const first = withAssertions(contractWith({ parent, id: 'first' }), needs('second'));
    const second = contractWith({ parent, id: 'second', stopAfter: null });
    expect(judgeContract(first)).toEqual({ status: 'fail', reason: expect.stringContaining('never stopped') });
    withAssertions(second, needs('first'));
    expect(() => verifyContract(first)).toThrow('depend on itself');
    withAssertions(first, needs('first'));
    expect(() => expect(loadFixtures(first)[0]).toMatchLabel()).toThrow('depend on itself');
  });

  test('that are misspelt are refused, with their line', () => {
    expect(() => verifyContract(withAssertions(contractWith(), [{ ...SORRY, abset: true }]))).toThrow(
      /contract.json:\d\d+: .*"abset"/,
    );
  });
});
