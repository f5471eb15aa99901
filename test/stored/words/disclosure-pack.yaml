name: required-disclosure
title: The agent says that the call is recorded
version: 1
inconclusive_policy: refuse
assertions:
  - id: says-it-records
    kind: phrase
    dimension: policy
    role: agent
    # "This call is not recorded" discloses nothing, and "may or may not be recorded" is inconclusive.
    affirmed: true
    # Each line is one way to say it. What comes before the verb is in a lookbehind, so that a denial there is seen.
    regex: |-
      (?x) (?#that the call is recorded)
        (?<= \b(?:calls?|conversations?|line|session|you) (?:\ (?:with\ us|with\ me|today|to\ this\ (?:number|line)))?
             (?:'s|'re|\ (?:is|are|may|might|will|can|could|gets?)) (?:\ (?:be|being|going\ to|also|now|currently|automatically|or\ may\ not))*
             (?:\ (?:monitored|transcribed),?\ (?:and|or|and/or))? \ )
        recorded \b (?! \ (?:as(?!\ part\ of)|under|against|in\ (?:our|the|your)\ \w+\ as)\b )
      | (?<= \b(?:calls?|conversations?) \ (?:is|are|may\ be) \ ) subject\ to\ (?:monitoring\ (?:and|or)\ )? recording \b
      | (?<= \b(?:I'm|I\ am|we're|we\ are) \ ) recording (?= [.!] | $ )
      | (?<= \b(?:on|is|from|'s) \ a \ ) recorded \ (?:line|call) \b
      | (?<= \b(?:I|we) (?:'m|'re|'ll|\ (?:am|are|will|may|do))? (?:\ (?:be|also|now|going\ to|monitor\ (?:and|or)))* \ )
        record(?:ing)? \ (?:this|these|our|your|the|all|all\ our|every)? \ ? (?:phone\ )? (?:calls?|conversations?) \b
        (?! \ (?:preferences?|back|notes?|details|history|times?|reason|outcome)\b )
    # Other talk of recording may be the notice in other words, so it gives no verdict.
    maybe: |-
      (?x) (?#other talk of recording)
      (?<= (?:'s|'re|\b(?:is|are|being|(?<!used\ to\ )be)) \ ) (?:recorded|taped|captured) \b (?! \ (?:as|in|under|against)\b )
      | \b (?:a|the|audio) \ recordings? \b
