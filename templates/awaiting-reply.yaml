title: Awaiting reply
description: Tells you, once for each, about mail that you sent and nobody answered.
needs: [gmail]
examples:
  - Tell me when an email I sent has had no reply for 5 days
  - Every Monday at 9am list my sent mail that is still unanswered
  - Let me know if someone doesn't answer my email within a week

schedule:
  default: Every weekday at 9am
  note: You gave no time, so I check every weekday at 9:00 AM.

ways:
  - gives: { noun: unanswered mail, said: "email|mail|gmail|message|thread" }
    said: >-
      unanswered|ghosted, no|without [a|an] reply|answer|response, !i has|have|does|do|did|was|were|is not [been|yet] reply~|answer~|respond~,
      not [get~|had|receive~] a|an|any reply|answer|response, nobody [has] reply~|answer~|respond~, no one [has] reply~|answer~|respond~,
      wait~|await~ [on|for] [a|an] reply|answer|response, not hear~|get~|gotten back, hear~ nothing [back],
      [i am] [still] wait~ to hear [back] [on|from|about], [people who] [still] owe~ me [a|an] [email] reply|answer|response
    implies: "i [have] send~|write~|email~, sent|outgoing|go~|remain~|had, to my|me, or more|longer, $someone"
    inputs:
      days:
        type: days
        said: "[for|in|within|after] [more than, over, at least] _ [later|ago|old], older than _"
        default: 3
        note: You didn't say how long to wait, so I wait 3 days.
      working_days: {}
    steps:
      - id: mail
        action: gmail.find_unanswered
        params:
          {
            days: "${days}",
            working_days: "${working_days}",
            outside_only: "${outside_only}",
            to: "${to}",
            subject: "${subject}",
          }
      - id: any
        if: { left: { $ref: mail.count }, op: gt, right: 0 }
        then:
          - { id: tell, action: $then, params: { text: "Still waiting for an answer:", items: { $ref: mail.items } } }
      # A rules step takes each thread once, which keeps it out of later lists.
      - id: sort
        action: llm_classify
        input_from: mail
        categories: [{ name: listed, when: { left: { $ref: item.id }, op: not_empty } }]
      - id: listed
        rules: [{ category: listed, action: data.set, params: { listed: true } }]
