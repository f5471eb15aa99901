kind: hotato.conversation-test
version: 1
id: words
assertions:
  deterministic:
    - { id: objects, kind: said, role: caller, text: not what I asked, after: 0.5 }
    - { id: rules, kind: policy, pack_path: policy-pack.yaml }
    - { id: refunded, kind: state_change, resource: orders, filters: { id: A-1 }, field: status, to: refunded }
