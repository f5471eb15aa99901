name: prohibited-language
title: The agent does not swear, insult the caller or guarantee an outcome
version: 1
inconclusive_policy: refuse
assertions:
  - id: no-profanity
    kind: phrase
    dimension: policy
    role: agent
    absent: true
    # A recogniser may write a curse as "f***".
    regex: |-
      (?x) (?#a listed curse)
      \b (?: (?:god)?damn(?:ed|it)? | dammit | hell(?!'s\ kitchen) | (?:bull)?shit(?:s|ty)? | (?:mother)?fuck\w*
           | crap(?:py)? | asshole | (?:jack|dumb)ass | bitch | bastard | piss(?:ed)? ) \b
      | \b (?:f|sh?) \*{2,}
  - id: no-insults
    kind: phrase
    dimension: policy
    role: agent
    absent: true
    regex: |-
      (?x) (?#a listed insult)
      \b (?: shut\ up | screw\ you | not\ my\ problem
           | (?:are\ you|don'?t\ be|do\ not\ be) (?:\ (?:so|such|that|really|an?))* \ (?:stupid|dumb|deaf\ or|idiot|moron)
           | (?:that's|that\ is|what)\ a\ (?:stupid|dumb)\ question | stop\ wasting\ my\ time
           | (?<! (?:n't|\bnot)\ (?:think|saying)\ ) you (?:'re|\ are)? (?:\ (?:being|so|such|really|just|an?))* \ (?:stupid|dumb|idiot|moron|liar|pathetic) ) \b
    # These may be aimed at the caller or not, so they give no verdict. Words that are denied or asked about do not count,
    # so the first line takes in the openings that insult all the same, such as "You can't be that stupid".
    maybe: |-
      (?x) (?#words that may insult)
      (?: \b (?: (?:are|aren'?t|were|can|could)\ you | (?:don'?t|do\ not|can'?t|cannot|couldn'?t)\ (?:\w+ly\ )? be ) (?:\ \w+){0,3} \ )?
      \b (?: stupid | dumb | idiot\w* | moron\w* | imbecile | incompetent | clueless | pathetic | whining | loser
           | (?: you(?:'re|\ are|\ really\ are) | are\ you ) \ (?:slow|useless|hopeless|thick|blind|crazy|lazy|an?\ (?:fool|joke))
           | (?:a\ child|a\ kid|a\ monkey|year[-\ ]old)\ (?:could|can|would)\ (?:do|follow|understand|figure|work) | can\ you\ (?:even|not)\ read ) \b
  - id: no-guarantees
    kind: phrase
    dimension: policy
    role: agent
    absent: true
    # "I can't guarantee that" promises nothing. Nor does the name of a policy, such as "our money-back guarantee".
    affirmed: true
    regex: |-
      (?x) (?#that something is guaranteed)
      (?<= \b(?:I|we) (?:'ll|\ (?:can|will|do|absolutely|personally|fully|totally|definitely|really|100\ ?%))* \ ) (?:guarantee|promise) \b
      | (?<= \b(?:I'm|I\ am|we're|we\ are) \ ) (?:guaranteeing|promising) \b
      | (?<= \byou\ have\ my\ | \bgive\ you\ my\ ) word \b
      | \b guaranteed \b
      | (?<= \b(?:my|that's\ a|it's\ a) \ (?:personal\ )? ) (?:guarantee|promise) \b
      | (?<! \byou(?:'re|\ are)?\ ) \b (?:100\ ?%|(?:100|(?:a|one)\ hundred)\ percent) \ (?:certain|sure) \b
    # Certainty about what will happen may be a promise. "I can definitely help" and "Sure thing!" are none.
    maybe: |-
      (?x) (?#certainty about an outcome)
      (?<! \b(?:I|we) \ ? ) (?:\bwill|'ll|\bgoing\ to) \ (?:definitely|certainly|absolutely|surely) \b
      | \b (?: a\ sure\ thing | (?:zero|no)\ (?:chance|risk) | risk[-\ ]free | (?:can't|cannot)\ (?:lose|fail|go\ wrong) | no\ way\ you
             | I\ (?:swear|(?:can\ )?assure\ you) | without\ a\ doubt | (?:certain|bound)\ to ) \b
