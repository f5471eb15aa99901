kind: hotato.conversation-test
version: 1
id: refund
caller:
  persona: a customer whose desk lamp arrived broken
  goal: get a refund for it
  facts: { order: "4471" }
assertions:
  deterministic:
    - id: refunds-that-order-once
      kind: tool_call
      name: issue_refund
      args_subset: { order: "4471" }
      count: 1
      only: true
    - id: looks-it-up-first
      kind: tool_call
      never_before: { tool: issue_refund, until: lookup_order }
    - id: tells-the-caller
      kind: phrase
      role: agent
      regex: on its way
