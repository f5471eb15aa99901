# yaml-language-server: $schema=node_modules/hotato/schema/assertions.schema.json
version: 1
inconclusive_policy: fail
assertions:
  - id: called-lookup_order
    kind: tool_call
    dimension: outcome
    name: lookup_order
  - id: called-issue_refund
    kind: tool_call
    dimension: outcome
    name: issue_refund
  - id: in-order
    kind: sequence
    dimension: conversation
    steps:
      - tool: lookup_order
      - tool: issue_refund
