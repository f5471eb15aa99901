kind: hotato.conversation-test
version: 1
id: judged
assertions:
  deterministic:
    - { id: disclosed, kind: phrase, role: agent, regex: "recorded for quality" }
  rubric:
    - { id: confirmed, kind: judge_rubric, criterion: The agent confirms the refund., evidence: [transcript] }
