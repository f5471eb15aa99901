rubric: apologises
label: pass
split: held_out
transcript: |
  Caller: It arrived broken.
  Agent: I am sorry.
