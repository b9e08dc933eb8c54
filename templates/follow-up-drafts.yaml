title: Follow-up drafts
description: Drafts a follow-up, once for each, to mail that you sent and nobody answered.
needs: [gmail]
examples:
  - If a customer hasn't replied in five days, draft a follow-up
  - Every Monday at 9am draft a follow-up for any email I sent that has had no reply for a week

schedule:
  default: Every weekday at 9am
  note: You gave no time, so I check every weekday at 9:00 AM.

ways:
  # Its words are a set phrase of the grammar.
  - note: The first check also covers mail that has waited up to 30 days longer.
    paraphrases:
      "?(<address> ... not answer~|reply~|respond~ [to] my) order|quote|enquiry|inquiry|request|question|booking": email
      "?(draft|prepare|write) a note|message|mail|email to (chase|nudge|remind it|them|him|her [up], follow up)": a follow-up
      "get|have a [draft] (follow-up|chaser|nudge, follow up) [draft|email] ready|prepared|drafted|waiting [for me]": draft a follow-up
      "should|must get [a] follow up <stop>|<comma> [but] [just|only] draft it": ", draft a follow-up"
      "follow up [with them] [<comma>] (with|as|in a draft, but [just|only] [as a] draft [it])": draft a follow-up
      "write|prepare|create|make|leave|save [me] a draft [of a] &(follow-up|chaser|nudge|reminder, follow up)": draft a
    inputs:
      days: { default: 3, note: "You didn't say how long to wait, so I wait 3 days." }
      working_days: {}
      body: { default: "I wanted to follow up on my last message. Have you had a chance to look at it?" }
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
      # A rules step takes each thread once, so none gets a second draft until you have written again.
      - id: sort
        action: llm_classify
        input_from: mail
        categories: [{ name: unanswered, when: { left: { $ref: item.id }, op: not_empty } }]
      - id: draft
        rules: [{ category: unanswered, action: gmail.draft_follow_up, auto: true, params: { body: "${body}" } }]
