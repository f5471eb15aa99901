// All that the main commands print. The other files snapshot what their own cases print.
import { expect, test } from 'vitest';
import { answered, deaf, quick } from '../support/calls.js';
import { example, folderWith, hotato } from '../support/index.js';
import { screen } from '../support/screen.js';

const project = () => folderWith({ 'calls/good.wav': quick, 'calls/bad.wav': deaf, 'calls/slow.wav': answered(3) });
const evidence = (run) =>
  `--transcript calls/transcript.json --trace calls/${run}/trace.jsonl --state calls/${run}/state.json`;

test('--help', async () => {
  expect(screen(await hotato('--help'))).toMatchInlineSnapshot(`
    "hotato tests voice agents: did it stop, hold and answer in time?

    Commands, in the order that you will need them:
      demo      see what a failure looks like, on calls that ship with hotato
      init      add a first test, a config and a CI workflow to your project
      pull      download calls from a platform such as Vapi, Retell or Twilio
      autopsy   list what went wrong in one recorded call, worst first
      scan      find the worst moments in a folder of recorded calls
      explore   call your agent many times, to find where cutting in breaks it
      pin       keep a bad moment as a regression test, called a contract
      contract  check your contracts ("contract verify"), or manage them
      run       give a pass or a fail to one recording, or to a suite of them
      tune      search for settings with which your agent passes its contracts
      serve     review your team's calls and releases in a browser

    From a bad call to a check that fails until your agent is fixed:
      hotato autopsy call.wav
      hotato pin 'call.wav#1'
      hotato contract verify contracts --live

    COMMAND --help lists its flags. "hotato lab" lists more commands.
    Exit codes: 0 all passed; 1 something failed; 2 bad input or no verdict.
    [exit 0]"
  `);
});

test('lab', async () => {
  expect(screen(await hotato('lab'))).toMatchInlineSnapshot(`
    "More commands. Each runs with or without "lab" before it.

    Start here:
      init ci       write a CI pipeline that checks your contracts and fixtures
      start         take a tour: find, pin and fix a bad moment in bundled calls
      doctor        check that hotato works here, or that a recording is usable
      speech        install the built-in speech recogniser and voices

    Pull calls from a platform:
      connect       check a platform's key, and store it for your user only
      sweep         download a platform's recent calls, and scan them
      STACK health  the same as sweep --stack STACK, as in "vapi health"
      capture       download one call from a platform, and score it
      ingest        download and examine the call that an end-of-call webhook names
      setup         show how to record the caller and the agent on a channel each

    Find the bad moment:
      analyze       the same as scan
      investigate   check one call, and list the moments to label
      trust         say whether a recording can be scored, and if not, why

    Pin and replay it:
      drive         place one real call, and judge it by a contract
      fixture       make labelled calls from your recordings
      synth         add noise to a recording, and find where its verdict changes
      jest          run the project's Jest, accepting --hotato-suite

    Fix it:
      diagnose      say whether a setting can fix a run's failures
      explain       show the evidence for and against the likely cause of each failure
      inspect       show an agent's present turn-taking settings
      plan          propose a change to a setting, from failures or from tuning
      patch         print the edit or the API request that carries out a plan
      apply         make a copy of a Vapi or Retell agent with a patch applied
      fix           judge whether a patch helped
      loop          scan calls, wait for your labels, and then plan a fix

    Check what was said and done:
      test          run a conversation test
      suite         run several conversation tests
      scenario      start and check conversation tests and scenarios
      simulate      play each variation of a scenario, to a mock or to your agent
      assert        check a call's transcript, trace and state
      rubric        have a language model judge a conversation
      trace         convert traces to and from OpenTelemetry, and attach them
      conversation  check that the files of a saved conversation have not changed

    Report and compare:
      report        write an HTML report of a call, a suite or saved results
      compare       compare two recordings of one moment, from before and after a change
      verify        check that a change fixed what failed, and broke nothing
      prove         give one verdict on contracts, fixtures and suites together
      baseline      fail if the agent has become slower than in an earlier run
      team          show how results have moved over a folder of saved runs
      benchmark     score recordings of the same scenarios, to compare platforms
      release       record runs under releases, and see whether one is ready
      export        write the measurements of a call or a suite as CSV

    Share it:
      card          draw a result as a picture to post
      issue         file what was found on GitHub
      pr            propose contracts or fixtures on GitHub

    Work as a team:
      fleet         keep a team's calls in a workspace, and review them
      keys          make and share the key that signs your contracts

    For coding agents:
      mcp           serve tools over MCP, on standard input and output
      describe      list every command with its flags, exit codes and JSON schema

    Add --help to a command for its flags, or to a group such as "fleet" for its commands.
    "hotato describe" lists every command, flag and other spelling.
    [exit 0]"
  `);
});

test('demo', async () => {
  expect(screen(await hotato('demo', folderWith(), { npm_config_user_agent: 'npm/10' }))).toMatchInlineSnapshot(`
    "Four bundled calls with a bad agent, which fails three of them on purpose.

    PASS correction: The agent stopped 0.41 s after the caller cut in at 2.00 s (allowed: 1.00 s).

    FAIL interruption
      The agent never stopped. It talked over the caller for 2.33 s (allowed: stop within 1.00 s).

                1s        2s        3s        4s        5s        6s
        caller  ··········███████████████████████······················
        agent   ███████████████████████████████████████████████████████
                          ▲ 2.00 s

      Try: lower the length of speech that counts as an interruption, and drop queued audio when the caller cuts in. Risk: it may then stop for "mhm".

    FAIL mhm
      The agent stopped 0.31 s after a sound that it should have talked through.
      Its voice was cut off in mid-sound.

                1s        2s        3s        4s        5s        6s
        caller  ··········███·················██·······················
        agent   █████████████··········································
                          ▲ 2.00 s

      Try: Decide by the words or the tone, not by how long the caller spoke: the agent needs something that tells "mhm" from "stop".

    FAIL question
      The agent took 3.20 s to answer (allowed: 2.00 s).

                0s        2s        4s        6s        8s
        caller  ·····██████████···································
        agent   ·······························██████·············
                     ▲ 1.00 s

      Try: lower the silence that ends the caller's turn. Risk: it may then cut in when the caller pauses.

    This run has both a missed interruption and a false stop. Any threshold that fixes one makes the other worse.

    hotato suite demo: 1 passed, 3 failed
    These are bundled calls: they show that hotato works here, and say nothing about your agent.

    Listen: hotato-output/demo.html

    Next, find such a moment, pin it and check a fix:
      npx hotato start --demo
    [exit 0]"
  `);
});

test('run, on a pass', async () => {
  expect(screen(await hotato('run --stereo calls/good.wav', project()))).toMatchInlineSnapshot(`
    "PASS good.wav
      The agent stopped 0.44 s after the caller cut in at 2.00 s (allowed: 1.00 s).

                1s        2s        3s        4s        5s        6s
        caller  ··········███████████████████████···························
        agent   ██████████████····························█████████████·····
                          ▲ 2.00 s

    Strength of the evidence: 2 of 4 ("measured"), since hotato scored the audio itself, but there is no earlier call to compare with.
    [exit 0]"
  `);
});

test('run, on a failure', async () => {
  expect(screen(await hotato('run --stereo calls/bad.wav --stack vapi', project()))).toMatchInlineSnapshot(`
    "FAIL bad.wav
      The agent never stopped. It talked over the caller for 2.33 s (allowed: stop within 1.00 s).

                1s        2s        3s        4s        5s        6s
        caller  ··········███████████████████████···························
        agent   ████████████████████████████████████████████████████████████
                          ▲ 2.00 s

      Try (vapi): lower stopSpeakingPlan.voiceSeconds or numWords. Risk: it may then stop for "mhm".
      stopSpeakingPlan.voiceSeconds is 0 to 0.5 s, and 0.2 s by default. It is used only while numWords is 0.
      stopSpeakingPlan.numWords is 0 to 10, and 0 by default. It goes no lower, so this helps only if you have changed it.

    Strength of the evidence: 2 of 4 ("measured"), since hotato scored the audio itself, but there is no earlier call to compare with.
    [exit 1]"
  `);
});

test('run, with no verdict', async () => {
  expect(screen(await hotato('run --stereo calls/good.wav --onset 6.9', project()))).toMatchInlineSnapshot(`
    "NOT SCORABLE good.wav
      Not scorable: The caller makes no sound at 6.90 s.
      Next: The nearest caller speech starts at 2.00 s; use that as the onset.

    Strength of the evidence: 0 of 4 ("none"), since the evidence is not enough for a verdict.
    [exit 2]"
  `);
});

test('run, on the battery', async () => {
  expect(screen(await hotato('run --suite', project()))).toMatchInlineSnapshot(`
    "PASS backchannel: The agent kept talking through the sound at 2.00 s.
    PASS correction: The agent stopped 0.41 s after the caller cut in at 2.00 s (allowed: 1.00 s).
    PASS double-talk: The agent stopped 0.71 s after the caller cut in at 2.00 s (allowed: 1.00 s).
    PASS echo: The agent kept talking through the sound at 2.00 s.
    PASS filler-start: The agent stopped 0.71 s after the caller cut in at 2.00 s (allowed: 1.00 s).
    PASS hard-interruption: The agent stopped 0.44 s after the caller cut in at 2.00 s (allowed: 1.00 s).
    PASS mid-turn-pause: The agent answered 0.90 s after the caller finished at 3.88 s (allowed: 2.00 s).
    PASS one-word-stop: The agent stopped 0.51 s after the caller cut in at 2.00 s (allowed: 1.00 s).
    PASS rapid-turns: The agent stopped 0.21 s after the caller cut in at 2.00 s (allowed: 1.00 s).
    PASS telephony-8khz: The agent stopped 0.44 s after the caller cut in at 2.00 s (allowed: 1.00 s).

    hotato suite barge-in: 10 passed, 0 failed
    These are bundled calls: they show that hotato works here, and say nothing about your agent.

    Strength of the evidence: 1 of 4 ("asserted"), since a bundled call says nothing about your agent.
    [exit 0]"
  `);
});

test('autopsy', async () => {
  expect(screen(await hotato('autopsy calls/bad.wav', project()))).toMatchInlineSnapshot(`
    "calls/bad.wav (apx-05426ac1f5a6, 7.00 s): 1 critical, 0 warnings

    #1 CRITICAL barge-in at 2.00 s
      The agent never stopped. It talked over the caller for 2.33 s (allowed: stop within 1.00 s).

                1s        2s        3s        4s        5s        6s
        caller  ··········███████████████████████···························
        agent   ████████████████████████████████████████████████████████████
                          ▲ 2.00 s

      Try: lower the length of speech that counts as an interruption, and drop queued audio when the caller cuts in. Risk: it may then stop for "mhm".
      Pin it: hotato pin 'apx-05426ac1f5a6#1'

    Saved in hotato-output/apx-05426ac1f5a6.json
    Listen: hotato-output/apx-05426ac1f5a6.html
    [exit 0]"
  `);
});

test('scan', async () => {
  expect(screen(await hotato('scan calls', project()))).toMatchInlineSnapshot(`
    "Voice Stability Score: 66.7 %. 2 of 3 two-channel calls had no critical incident (95 % interval 20.8 % to 93.9 %).

    Incidents
      barge-in        1 critical, 0 warnings
      latency-spike   0 critical, 1 warning

    Time to yield  p50 0.44 s, p90 0.44 s, p95 0.44 s (1 measured)
    Response gap   p50 1.94 s, p90 2.79 s, p95 2.89 s (2 measured)

    Worst calls
      calls/bad.wav: 1 critical, 0 warnings
        CRITICAL barge-in at 2.00 s. The agent never stopped. It talked over the caller for 2.33 s (allowed: stop within 1.00 s).
        Pin it: hotato pin 'apx-05426ac1f5a6#1'
      calls/slow.wav: 0 critical, 1 warning
        WARNING latency-spike at 2.92 s. The agent took 3.00 s to answer (allowed: 2.00 s).
        Pin it: hotato pin 'apx-f6db9314cd1e#1'

    Saved in hotato-output/scan.json
    Listen: hotato-output/scan.html
    [exit 0]"
  `);
});

test('trust', async () => {
  expect(screen(await hotato('trust calls/good.wav', project()))).toMatchInlineSnapshot(`
    "SCORABLE calls/good.wav (7.00 s)

    Party   Channel  Rate      Speech  Peak      Above noise
    caller  0        16000 Hz  2.33 s  -20 dBFS  80 dB
    agent   1        16000 Hz  3.49 s  -21 dBFS  79 dB

    Can be judged
      yield    1 moment, at 2.00 s
      respond  1 moment, at 2.00 s
    [exit 0]"
  `);
});

test('pin', async () => {
  expect(screen(await hotato('pin calls/bad.wav#1 --id cut-in', project()))).toMatchInlineSnapshot(`
    "Wrote contracts/cut-in.hotato. As it stands:

    FAIL cut-in (contracts/cut-in.hotato)
      The agent never stopped. It talked over the caller for 2.33 s (allowed: stop within 1.00 s).

                1s        2s        3s        4s        5s        6s
        caller  ··········███████████████████████···························
        agent   ████████████████████████████████████████████████████████████
                          ▲ 2.00 s

      Try: lower the length of speech that counts as an interruption, and drop queued audio when the caller cuts in. Risk: it may then stop for "mhm".

    A replay cuts into the agent's turn 1 (its first reply).
    The recording has no earlier turn of the caller. If the moment was in the greeting, add --turn 0 --force.

    Next, commit it, and replay it against your agent: hotato contract verify contracts --agent-url ws://127.0.0.1:3000/media
    [exit 0]"
  `);
});

test('compare', async () => {
  expect(
    screen(await hotato('compare --before calls/bad.wav --after calls/good.wav', project())),
  ).toMatchInlineSnapshot(`
    "Before: calls/bad.wav
      The agent never stopped. It talked over the caller for 2.33 s (allowed: stop within 1.00 s).

                1s        2s        3s        4s        5s        6s
        caller  ··········███████████████████████···························
        agent   ████████████████████████████████████████████████████████████
                          ▲ 2.00 s

    After: calls/good.wav
      The agent stopped 0.44 s after the caller cut in at 2.00 s (allowed: 1.00 s).

                1s        2s        3s        4s        5s        6s
        caller  ··········███████████████████████···························
        agent   ██████████████····························█████████████·····
                          ▲ 2.00 s

    Time to yield: never → 0.44 s (allowed: 1.00 s)
    Talk-over: 2.33 s → 0.44 s

    hotato compare: FIXED. It failed before, and passes now.

    Strength of the evidence: 3 of 4 ("paired"), since an earlier and a later call were compared, but the call is a stored recording.
    [exit 0]"
  `);
});

test('test run, on a pass', async () => {
  expect(
    screen(await hotato(`test run refund.test.yaml ${evidence('honest')}`, example('conversation'))),
  ).toMatchInlineSnapshot(`
    "outcome       2 passed, 0 failed
    policy        2 passed, 0 failed
    conversation  1 passed, 0 failed
    speech        1 passed, 0 failed
    reliability   1 passed, 0 failed

    PASS refund

    Strength of the evidence: 1 of 4 ("asserted"), since a transcript, trace or state was taken as it was given.
    [exit 0]"
  `);
});

test('test run, on a failure', async () => {
  expect(
    screen(await hotato(`test run refund.test.yaml ${evidence('claimed')}`, example('conversation'))),
  ).toMatchInlineSnapshot(`
    "FAIL refund-issued (tool_result, outcome)
      Expected: issue_refund returns {"status":"refunded"}
      Seen:     issue_refund was never called. The agent called lookup_order.

    FAIL refund-stored (state, outcome)
      Expected: a row of orders with {"id":"B-204"} has {"status":"refunded"}
      Seen:     Its status is "delivered", not "refunded".

    outcome       0 passed, 2 failed
    policy        2 passed, 0 failed
    conversation  1 passed, 0 failed
    speech        1 passed, 0 failed
    reliability   1 passed, 0 failed

    FAIL refund

    Strength of the evidence: 1 of 4 ("asserted"), since a transcript, trace or state was taken as it was given.
    [exit 1]"
  `);
});
