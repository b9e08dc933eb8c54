title: Meeting brief
description: Shortly before a meeting, tells you who is coming, what is on the agenda and what they last wrote to you.
needs: [calendar, gmail]
examples:
  - Brief me 10 minutes before each meeting
  - Half an hour before any call with example.org, send me some context
  - Prep me before my design review meetings

ways:
  - said: >-
      brief|prep|prepare ?(me|us),
      $send|pull [up] ... ?(brief|briefing|prep|context|background|primer|dossier|refresher) ... ?(before|ahead|prior|meeting|call),
      $send|pull [up] ... ?(brief|briefing|context|background|primer|dossier|refresher),
      $send|pull [up] ?([me] [my|our|the] last|latest|recent email|mail|thread with|from (them, the attendee|guest))
    takes: meeting
    from: calendar.meeting
    tells: true
    implies: >-
      [meeting] brief|briefing|prep|context|background|primer|dossier|refresher, quick|short,
      who is coming|attending, who i am meeting, on|about [the] attendee|people, [and] [the] agenda,
      [their|our|the|my] last|latest|recent email|mail|thread [with|from (them, the attendee|guest)]
    steps:
      - id: guest
        action: code.run
        params:
          input: { $ref: trigger.payload }
          code: |-
            // Note who is coming, to look up their mail.
            const from = input.attendees.slice(0, 20).map((address) => "from:" + address);
            return { search: from.join(" OR "), names: input.attendee_names.join(", ") };
      - id: mail
        action: gmail.search_threads
        params: { query: { $ref: guest.result.search }, since: 30 days, max_results: 5 }
      - { id: recent_mail, action: ai.summarize, params: { items: { $ref: mail } } }
      - id: tell
        action: $then
        params:
          text:
            $template: |-
              Coming up: {{trigger.payload.title}}, {{trigger.payload.time}}
              With {{guest.result.names}}
              {{trigger.payload.text}}

              Their latest mail in the last 30 days ({{mail.count}}):
              {{recent_mail.text}}
          items: { $ref: trigger.payload.docs }
