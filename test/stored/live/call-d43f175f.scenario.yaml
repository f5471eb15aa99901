kind: hotato.scenario
version: 1
id: call
description: What a model said as it played the caller.
goal: Learn whether the shop is open on Thursday.
caller:
  script:
    - say: Are you open on Thursday?
    - say: "Thanks: that's all."
