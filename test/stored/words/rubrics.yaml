rubrics:
  - { id: apologises, kind: judge_rubric, criterion: The agent apologises., evidence: [transcript] }
