name: house-rules
rules:
  - { id: no-discounts, type: banned, regex: '\bdiscount', role: agent }
  - { id: invites, type: required_disclosure, regex: 'go ahead', role: agent }
