name: hotato
description: Tests a voice agent's turn-taking and conversations, compares with the base, and keeps one pull request comment.
branding:
  icon: phone-call
  color: orange

inputs:
  contracts:
    description: A folder of contracts to verify, or several, one on each line.
  trusted-keys:
    description: A folder of public keys, which is read from the base branch. A contract that the step checks fails unless one of them has signed it.
    default: none
  scenarios:
    description: A folder of fixture labels to check. Their recordings are in `audio`.
  audio:
    description: The folder of recordings for `scenarios`. Without that input, the two-channel recording for `test`.
    default: none
  bundled-suite:
    description: A suite that ships with hotato, such as `classes` or `noise`, to play to your agent. It needs `config` or `agent-url`.
  suite:
    description: A suite of conversation tests, or several, one on each line. With no agent to call, each test runs on its mock.
  test:
    description: A conversation test, or several, one on each line. With no evidence and no agent to call, it runs on its mock.
  agent:
    description: A name for the agent, shown beside the checks of `test` and `suite`.
  transcript:
    description: The file of what was said, for `test`.
    default: none
  trace:
    description: The file of what the agent did, for `test`.
    default: none
  state:
    description: The file of what your systems held after the call, for `test`.
    default: none
  results:
    description: Results files from the reporters or the command line. Each line is a file, folder or glob that must match, or starts with `!` to exclude files.
  config:
    description: The path of a `hotato.config.ts`. The step starts the agent as that file says, runs the checks as live calls, and stops it.
    default: none
  agent-url:
    description: The address of a running agent, or the id of a hosted one, to call in place of `config`.
    default: none
  agent-wait:
    description: How many seconds to wait for the agent's port to open. The default is 60, or the timeout of the config's server.
  transport:
    description: The protocol of the agent at `agent-url`, from twilio, twilio-webhook, telnyx, plivo, vonage, exotel, jambonz, pcm, vapi, elevenlabs, deepgram, openai and sip. The default is twilio, or sip for a SIP address.
  repetitions:
    description: How many times to play each moment. The default is 1.
  pass-rate:
    description: The share of the repetitions that must pass. The default is 1.
  after:
    description: How many seconds into the agent's speech the caller cuts in. The default is the point that was pinned.
  turn:
    description: The agent's turn that the caller cuts into, where the greeting is 0. The default is the turn that was pinned, or else the first reply.
  concurrency:
    description: How many calls to have open at once. The default is 1.
  timeout:
    description: How many seconds one call may take. The default is 120.
  recordings:
    description: The folder in which live calls are saved. The default is `.hotato/recordings`.
  speech:
    description: Whether to install the built-in speech engines, which speak the caller's lines and recognise the words of a live call or of `audio`.
    default: "false"
  baseline:
    description: The base's results files, written like `results`, for checks that cannot be run on the base. A missing file is not an error.
  fail-on:
    description: "`failure` fails the step on any failure. `new-failure` lets through the failures that the base had too."
    default: failure
  fail-on-loosened:
    description: Whether to fail when a check is removed, or is changed in a way that could let a failure pass.
    default: "false"
  min-evidence:
    description: The weakest evidence tier that may pass, from none, asserted, measured, paired and attested. A pass below it is inconclusive.
    default: none
  tolerances:
    description: 'How much each time may rise over the base. Give a YAML or JSON file, or lines such as `seconds_to_yield: "+10%"`.'
    default: none
  comment-pr:
    description: Whether to keep a comment on the pull request.
    default: "true"
  comment-key:
    description: A name that gives this step a comment of its own. Set it when two steps, or the jobs of a matrix, comment.
  github-token:
    description: The token that fetches the base and writes the comment.
    default: ${{ github.token }}
  output:
    description: The `.json` file for the results, or a folder for `hotato-results.json`. The default is outside the checkout.

outputs:
  status:
    description: "`pass` or `fail`, `inconclusive` if a check has no verdict, or `error` if something could not be checked."
  exit-code:
    description: 0 for `pass`, 1 for `fail`, and 2 for `inconclusive` or `error`.
  passed:
    description: How many checks passed.
  failed:
    description: How many checks failed or were inconclusive.
  regressed:
    description: How many of the failed or inconclusive checks are not known to have failed in the base.
  summary:
    description: The verdict and the totals, on one line.
  output:
    description: The path of the results file, or empty if it could not be written. After an error, that file does not pass either.

runs:
  using: node24
  main: action/dist/index.js
