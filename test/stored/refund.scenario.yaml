# yaml-language-server: $schema=node_modules/hotato/schema/scenario.schema.json
kind: hotato.scenario
version: 1
id: refund
goal:
  type: refund
  target: order A-17
caller:
  script:
    - say: Order A-17 came broken.
    - say: I would like my money back.
variation_matrix:
  noise:
    - clean
    - cafe
agent_mock:
  tools:
    - name: lookup_order
      arguments:
        order_id: A-17
      result:
        status: delivered
      latency_ms: 200
    - name: issue_refund
      arguments:
        order_id: A-17
      result:
        status: refunded
      latency_ms: 600
  state:
    orders:
      - order_id: A-17
        status: refunded
