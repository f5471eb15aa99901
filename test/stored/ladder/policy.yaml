target:
  improve:
    failed_count: decrease
guardrails:
  max_not_scorable: 0
  require_yield_fixture: true
