# The release whose promises `npm run promises` checks.
commit: 5eed924

# Assertions of its tests that no longer hold, and why that breaks no promise. A reworded message, an addition or a
# corrected result belongs here. A function, flag, exit code, JSON field or stored file that stopped working does not.
accepted:
  test/action/base.test.ts:67: The comment's summary is reworded.
  test/cli/conversation.test.ts:273: A printed command starts with "npx" where hotato is installed in the project.
  test/cli/describe.test.ts:13: There are more schemas.
  test/cli/describe.test.ts:32: The help groups the flags.
  test/cli/describe.test.ts:54: The group has one more command.
  test/cli/describe.test.ts:62: The help is laid out anew.
  test/cli/describe.test.ts:70: The help lists the main commands, and "hotato lab" the rest.
  test/cli/first-run.test.ts:19: The bundled suite has ten calls, not nine.
  test/cli/first-run.test.ts:23: A printed command starts with "npx" where hotato is installed in the project.
  test/cli/init.test.ts:104: It writes one more file.
  test/cli/mcp.test.ts:55: There are more tools.
  test/cli/mcp.test.ts:61: The release's manual cannot name newer arguments.
  test/cli/mcp.test.ts:151: The message for an unknown suite is reworded.
  test/cli/proof.test.ts:156: The reason is reworded.
  test/cli/recording-tools.test.ts:94: It writes one more file.
  test/cli/rubric.test.ts:121: The schema that is sent to the judge has another name.
  test/cli/rubric.test.ts:240: The message for an id that is used twice is reworded.
  test/cli/run.test.ts:72: The bundled suite has ten calls, not nine.
  test/cli/triage.test.ts:107: A printed command starts with "npx" where hotato is installed in the project.
  test/live/example.test.ts:20: A message puts "clear" in quotation marks.
  test/live/example.test.ts:26: The bundled suite has ten calls, not nine.
  test/live/live.test.ts:77: A message puts "clear" in quotation marks.
  test/live/live.test.ts:135: A message puts "clear" in quotation marks.
  test/live/live.test.ts:184: SIP is a transport, so the address is refused in other words.
  test/live/live.test.ts:211: Its agent answers no question and counts its calls. A replay first tries for a reply, so run 2 fails and not run 3.
  test/package/loading.test.ts:29: The command line's code is in another private bundle.
  test/package/package.test.ts:11: The tarball is larger.
  test/package/public-api.test.ts:82: The list is longer. Today's test of the same name shows any line that goes.
  test/report/browser.test.ts:67: The page's clock shows minutes and seconds.
  test/report/browser.test.ts:79: The page's clock shows minutes and seconds.
  test/report/failure-page.test.ts:41: A private bundle has another name.
  test/report/report.test.ts:82: Code on the page imports from Vitest too, so the test's own import doubles it.
  test/report/report.test.ts:83: Code on the page imports from Vitest too, so the test's own import doubles it.
  test/report/report.test.ts:106: The page's comparison is reworded.
  test/report/report.test.ts:123: The JSON of a run is now accepted as a base.
  test/report/report.test.ts:127: The JSON of a run is now accepted as a base.
  test/report/report.test.ts:183: The output has one more line, on the evidence tier.
  test/runners/jest.test.ts:17: The bundled suite has ten calls, not nine.
  test/runners/jest.test.ts:52: The bundled suite has ten calls, not nine.
  test/runners/jest.test.ts:53: The bundled suite has ten calls, not nine.
  test/runners/jest.test.ts:60: The bundled suite has ten calls, not nine.
  test/runners/jest.test.ts:83: The bundled suite has ten calls, not nine.
  test/runners/reporters.test.ts:141: The bundled suite has ten calls, not nine.
  test/runners/vitest.test.ts:12: The bundled suite has ten calls, not nine.
  test/runners/vitest.test.ts:44: The bundled suite has ten calls, not nine.
  test/runners/vitest.test.ts:45: The bundled suite has ten calls, not nine.
