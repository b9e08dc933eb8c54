title: Rotation
description: Announces whose turn it is, going down a list of people.
needs: [slack]
examples:
  - "Every Monday at 9am post whose turn it is for support in #help, rotating through Ana, Ben and Chloe"
  - "Rotate who runs standup between Ana, Ben and Chloe, every weekday at 9:15 in #team"
  - "Announce the on-call rotation in #ops on Fridays at 4pm: Dana, Lee, Sam"

name: "Rotation: ${duty}"
schedule:
  question: When should I announce whose turn it is?
  choices: [Every Monday at 9am, Every weekday at 9am]

ways:
  - said: >-
      rotate|alternate|cycle, take turns,
      $send|announce|tag|pick|choose|name|remind|say|assign|set|run ... ?(whose turn, rotation|rota|roster &($, for|in|to|on|of|between|through|among|<colon>|<comma>), rotating|alternating|round-robin|cycling, round robin, take~ turns, next person)
    whole: >-
      (rotate~|rotation|rota|roster|alternate~|turn|duty|on-call|round-robin, round robin, who is up|on|next) ... <name>|<person> ([<comma>] and|then, <comma>) <name>|<person>,
      <name>|<person> ([<comma>] and|then, <comma>) <name>|<person> ... (rotate~|rotation|rota|alternate~|turn|round-robin, that|this order, who is up|on|next)
    tells: true
    implies: >-
      whose turn, rotation|rota|roster|rotate~|alternate~|round-robin|cycling|order|duty|turn|next|person|list, round robin, take~ turns
    inputs:
      people:
        type: person
        said:
          [
            "(through|between|among|amongst|across|from|of|order|goes|by|turn|round|is|<colon>|<bracket>) &(<name>|<person> <comma>|and|then|<person>) _ &($, in|and|to|for|on|take|<comma>|<bracket>|<stop>)",
            "<comma> _ $",
            "&(<name>|<person> <comma>|and|<person>) _",
            "&<person> _",
          ]
        many: list
        ask: Who takes turns? Mention them in order.
      duty:
        type: name
        said:
          - "?(take~ turns) [at|with] [being|doing] &<word> _ !(being|weekly|daily|monthly|$weekday)"
          - "?turn [it] [is] for|to|on|at|as [do|run|be on] [the] _ [the _]"
          - "who runs|leads|hosts|does|takes|has|is [on] [the] &(<word>) _"
          - "?(rotate|alternate|cycle) [the|our] _ ?(between|among|amongst|through|across)"
          - "!(rotate|alternate|cycle) _ ?(rotation|rota|roster|duty)"
          - "_ ?(rotate~|goes|alternate~)"
          - "who must|should _"
          - "^ [the] !(rotate|alternate|cycle) _ !(take~|turn|being)"
        cases:
          { "?turn [at|to] being|be|going|go on call": on call, "?turn [at|to] being|be|going|go on duty": on duty }
        ask: What do they take turns at?
    steps:
      - id: whose
        action: data.rotate
        params:
          people: ${people}
          # A run that fails leaves this as it was, so nobody's turn is skipped.
          round: { $ref: run.last_success_at, default: first }
      - id: announce
        action: $then
        params:
          text:
            $first:
              - { $if: mentions, $template: "${Duty}: it's your turn, <@{{whose.turn}}>." }
              - { $template: "${Duty}: it's your turn, {{whose.turn}}." }
