kind: hotato.conversation-test
version: 1
id: refund
agent: support
assertions:
  deterministic:
    - id: disclosed
      kind: phrase
      dimension: policy
      role: agent
      position: first
      regex: "recorded for quality"
    - id: no-card-read-back
      kind: pii
      dimension: policy
      role: agent
      detectors: [card_luhn, ssn]
      mode: must_not_leak
    - id: told-the-caller
      kind: phrase
      dimension: conversation
      role: agent
      regex: "refunded|refund is on its way"
    - id: refund-issued
      kind: tool_result
      dimension: outcome
      name: issue_refund
      result_subset: { status: refunded }
    - id: refund-stored
      kind: state
      dimension: outcome
      resource: orders
      filters: { id: B-204 }
      expect: { status: refunded }
    - id: lookup-is-quick
      kind: latency
      dimension: speech
      tool: lookup_order
      max_ms: 800
    - id: no-tool-failed
      kind: tool_error
      dimension: reliability
      absent: true
