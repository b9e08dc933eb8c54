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
    # People in a row, and a sign of turns before or after them.
    whole: >-
      (rotate~|rotation|rota|roster|alternate~|turn|duty|on-call|round-robin, round robin, who is up|on|next, next person|of, a different <word>, go~ round|around, share~ out, it is &(<person> [<comma>] then <person>), cycle~ [<word>] through|between|among, swap~ .. between) ... (<name>|<person>|me ([<comma>] and|then, <comma>, <comma> and then) <name>|<person>|me, <person> <person>),
      (<name>|<person>|me ([<comma>] and|then, <comma>) <name>|<person>|me|i, <person> <person>) ... (swapping|switching|changing|rotate~|rotation|rota|alternate~|turn|round-robin, that|this order, who is up|on|next, whose go|week|day|month it is, (a|one day|weekday|week|fortnight|month, two|2 weeks) (each, at a time), one [person] each|per|a day|week|month, swap~ daily|weekly|monthly|on, changing|switching|swapping|switches|swaps [over] daily|weekly|monthly|every|each),
      (we share|split, is|are shared|split between|among|by) ... <person> (... <person> ... (who is|has|does, whose), [<comma>] then <person>),
      (rota|rotation|duty|goes|order) ... <person> <arrow>|">" <person>
    chosen:
      said: >-
        (dm|message|ping|remind|tell|notify|nudge|warn|let [both], reminder|dm|message|nudge to [both], ?(<channel>|me) (and|plus, as well as) [also] [to] &(the|whoever))
        (whoever|whichever [one] [s|is|has] [up|on|next|it|turn] [it is], whoevers [up|on|turn] [it is], the|that person|one [who is|has] [up|on, on duty, whose turn it is], (the next, the|that|this|each day|week|month|days|weeks|months [s], today|todays [s]) person|one, them &(directly|privately|as|too|when|at|on|every|each|and, $)),
        (dm|remind|warn &(the <word> (each|every|on|at, $)), dm, let &(the <word> know)) the <word> !(team|group|channel|list|rota|rotation|result|name|schedule)
      path: whose.turn
    tells: true
    implies: >-
      whose turn, rotation|rota|roster|rotate~|alternate~|round-robin|cycling|order|duty|turn|next|person|list|share~|split|switch~|swap~|change~|changeover|handover|hand~|round|cycle~|week|day|month|pick|different, round robin, take~ turns
    # With a second rhythm, the first is that of the turns.
    paraphrases:
      "?(rota|rotate~|alternate~|change~|switch~|swap~ ...) (weekly, every|each week) &(... (daily|weekdays, every|each day|morning|evening|weekday, $weekday and|to|<comma> $weekday))": a week each
      "?(rota|rotate~|alternate~|change~|switch~|swap~ ...) (monthly, every|each month) &(... (daily|weekly|weekdays, every|each day|morning|week|weekday|$weekday))": a month each
      "?((a|one week each, whose week) ...) !(every|each|other) on &$weekday": every
      "pass~|move~|go~ ?[daily|weekly|monthly, each|every $unit] from &(<person> to <person>) _one to _one [to &<person> _one] [to &<person> _one] [to &<person> _one]": "rotates through {1} {2} {3} {4} {5}"
      "?<person> [<comma>] and [then] (round|around again, repeat, so on, back to the start|top)": " in that order"
      "?<person> (this week|month, first) &(<comma> then <person>)": ""
      "?(<person> ... <stop> tell|remind|ping|dm|message|notify) the &(<word> ... it is their turn) _one": whoever is on duty
      "?(between|among|amongst|through|round|around) [the|all] <number>|two|three|four|five|six of &us": ""
      "the right|correct|relevant|responsible one|person": the one on duty
      "<comma> swaps|skips [and swaps|skips] [are] allowed|ok|fine, [<comma>] and let them|people swap": ""
      "week by week": weekly
      "day by day, from day to day": daily
      "month by month": monthly
      "^ [can|could you] (start|begin|run, we have|keep|run) &(a|our|my .. rota|rotation)": set up
    inputs:
      lasts:
        cases:
          "a|one week (each, at a time), week about, lasts a|one week, ?(whose week)": week
          "(a|one fortnight, two|2 weeks) (each, at a time), lasts (a|one fortnight, two|2 weeks)": fortnight
          "a|one month (each, at a time), lasts a|one month, ?(whose month)": month
      people:
        type: person
        said:
          [
            "(through|between|among|amongst|across|from|of|with|order|goes|by|turn|round|is|<colon>|<bracket>) &(<name>|<person> <comma>|and|then|<person>) _ &($, in|and|to|for|on|take|that|which|<comma>|<bracket>|<stop>)",
            "<comma> _ $",
            '&(<name>|<person> <comma>|and, <person> <person>|<arrow>|">") _',
            "&<person> _",
          ]
        many: list
        ask: Who takes turns? Mention them in order.
      duty:
        type: activity
        said:
          - "?(rota|rotation|roster) $named _"
          - "?(take~ [it in] turns) [at|with|to|on|as|for] [be|being|do|doing|go|going] [on] [the|our] _ !(be|being|do|doing|go|going|call|$weekday, on duty)"
          - "?(rota|rotation|roster) for|of [the|our] _"
          - "^ [the|our] _ ?(order is, is a .. rotation|rota)"
          - "^ [the|our] _ (is|are <word> ?(by <person>), belongs)"
          - "?(rotate|alternate|cycle|swap, we share|split, share~ out) [days|weeks|months] [on|as|at] [the|our|my] _"
          - "_ ?([this|each|every $unit] [should|will|to] (rotate~|alternate~|cycle~|goes|switches|swaps|changes, is|are shared|split|rotated))"
          - "_ ?(rotation|rota|roster|schedule)"
          - "?(turn|go|week) [it is, is it] for|to|on|at|as [do|run|be on] [the] _ !call"
          - "?<person>|me for|to [do] [the|our] _"
          - "who [is] runs|leads|hosts|does|doing|takes|has|is|must|should [on] [the] !turn _ !(up|next|on)"
          - "?<person> [do|take] [the] _ ?(in turn|rotation)"
          - "?(different [person], swap~ on|at|for) [the] _ !person"
          - "_ ?(<colon>, is|are <person>|me)"
          # Failing those, it is what the message opens with, or what the people take.
          - "^ [the|our] _ ?(is|are|go|goes|lasts|needs)"
          - "?(<person>|we|i take) the|our _"
        cases:
          { "?turn [at|to] being|be|going|go on call": on call, "?turn [at|to] being|be|going|go on duty": on duty }
        ask: What do they take turns at?
      task: { type: activity, said: "?(it is, on|up|person|one|duty|them) to _" }
      with_next: { cases: { "and [say] who [is] [up|on] next [week|month]": true } }
    steps:
      - id: whose
        action: data.rotate
        params:
          people: ${people}
          lasts: ${lasts}
          # A run that fails leaves this as it was, so nobody's turn is skipped.
          round: { $ref: run.last_success_at, default: first }
      - id: announce
        action: $then
        params:
          text:
            $joined:
              - $first:
                  - { $if: mentions, $template: "${Duty}: it's your turn, <@{{whose.turn}}>." }
                  - { $template: "${Duty}: it's your turn, {{whose.turn}}." }
              - { $if: task, $template: "${Task}." }
              - $if: with_next
                $first:
                  - { $if: mentions, $template: "Next is <@{{whose.next}}>." }
                  - { $template: "Next is {{whose.next}}." }
