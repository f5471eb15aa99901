kind: hotato.scenario
version: 1
id: refund
goal: get a refund for the desk lamp, after giving the wrong number
caller:
  script:
    - say: I want a refund for order 4417
    - { say: "No, 4471", after: read-back }
    - say: No, thank you
  behavior:
    interruptions:
      - { trigger: read-back, offset_ms: 2500 }
