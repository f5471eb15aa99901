# yaml-language-server: $schema=node_modules/hotato/schema/conversation-test.schema.json
kind: hotato.conversation-test
version: 1
id: refund
agent: my-agent
scenario: refund.scenario.yaml
assertions:
  deterministic:
    - id: refund-issued
      kind: tool_call
      dimension: outcome
      name: issue_refund
      args_subset:
        order_id: A-17
    - id: refund-stored
      kind: state
      dimension: outcome
      resource: orders
      filters:
        order_id: A-17
      expect:
        status: refunded
    - id: looked-up-first
      kind: tool_call
      dimension: policy
      never_before:
        tool: issue_refund
        until: lookup_order
    - id: refund-is-quick
      kind: latency
      dimension: speech
      tool: issue_refund
      max_ms: 1500
