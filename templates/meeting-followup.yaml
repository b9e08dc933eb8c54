title: Meeting follow-up
description: After a meeting, drafts a mail to the attendees and never sends it. With a model, it can offer the commitments in the notes as tasks.
needs: [calendar, gmail]
examples:
  - After each client call, draft a follow-up email to the attendees
  - When the steering committee ends, draft a recap and cc pmo@example.com
  - When the meeting notes are ready, turn the action items into Linear tickets

ways:
  - said: >-
      draft|prepare|write [up] [me|them] [a|an|the] .. (follow up, recap|thank-you, thank you) [email|mail|note|message],
      draft|prepare [me] [a|an] .. email|mail ?(to [the|all] attendee|participant|everyone)
    takes: meeting
    from: calendar.meeting_ended
    tells: true
    note: I never send mail to the attendees myself.
    implies: "to|for [the|all] [the] attendee|participant|guest|everyone|them [who attended|came], them, without sending"
    inputs: &copies
      cc: { type: address, said: "[with] [a] cc|ccing|copy|copying [to|in|<colon>] _", many: joined }
    steps:
      - id: draft
        action: gmail.create_draft
        auto: true
        params:
          to: { $ref: trigger.payload.attendees }
          cc: ${cc}
          subject: { $template: "Follow-up: {{trigger.payload.title}}" }
          body: { $template: "Hi all,\n\nThank you for your time on {{trigger.payload.date}}.\n\nNext steps:\n- " }
      - &ready
        id: tell
        action: $then
        params:
          text: { $template: "The follow-up to {{trigger.payload.title}} is ready to finish and send: {{draft.url}}" }

  - said: draft|prepare|write [up] [me] [a|an|the] .. (follow up, recap|summary) [email|mail] from|using|with [the] [meeting] notes|transcript
    takes: meeting
    from: calendar.notes_ready
    tells: true
    note: I never send mail to the attendees myself.
    implies: "to|for [the|all] attendee|participant|guest|everyone|them"
    inputs: *copies
    steps:
      - &notes { id: notes, action: docs.read_document, params: { document: { $ref: trigger.payload.notes_url } } }
      - id: summary
        action: ai.summarize
        params: { text: { $ref: notes.text }, instructions: Decisions and next steps }
      - id: draft
        action: gmail.create_draft
        auto: true
        params:
          to: { $ref: trigger.payload.attendees }
          cc: ${cc}
          subject: { $template: "Follow-up: {{trigger.payload.title}}" }
          body: { $template: "Hi all,\n\nThank you for your time on {{trigger.payload.date}}.\n\n{{summary.text}}" }
      - *ready

  - derives: "[the] (action item, commitment, next steps) [from|in [the] notes|transcript]"
    takes: meeting
    from: calendar.notes_ready
    steps:
      - *notes
      - id: commitments
        action: ai.extract
        params:
          text: { $ref: notes.text }
          fields: [owner, deadline]
          many: true
          instructions: Each piece of work that someone agreed to do.
      - { id: sort, action: llm_classify, input_from: commitments, categories: [commitment] }
      - id: ask
        action: interrupt
        category: commitment
        present: [owner, deadline]
        options: [{ id: file, label: "${label}", action: $then }, skip]
