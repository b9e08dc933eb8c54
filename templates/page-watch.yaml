title: Page watch
description: Checks a public web page, and tells you what changed or when it says what you are waiting for.
needs: []
examples:
  - Tell me when https://example.com/pricing changes
  - Watch https://shop.example.com/p/12 and tell me when it is back in stock
  - 'Check https://example.com/tickets every 30 minutes and post in #events when it says "On sale"'

schedule:
  default: every hour
  note: You didn't say how often, so I check every hour.

ways:
  - gives:
      &page {
        noun: web page,
        said: "[web|rss] page|webpage|website|site|feed|rss|blog, ?<page>, !from ?<domain> ?(change~|update~|say~|is|for), on|to ?<domain>",
        hints: "<domain>",
      }
    implies: "change~|update~|edit~|modify~|differ~|move~|different|publish~|post~|make~|text|content|wording|item|entry|article, what changed, than before, either|both|any [of them|these], what is new, new job|opening|role|position|vacancy|listing|event|release|announcement ?([$be] [posted|added|listed|published] on|at|to <page>)"
    paraphrases:
      "?(check|watch|look ... <page> ... tell|show|send|dm me) what [has|s] changed": if it changed
      "?(see|check, find out) whether &(<page> [has|is] change~)": "if"
      "^ has|did &<page> _one change~|(been update~) [yet] <stop>|<comma> _ if (so, it has|did) $": "{2} if {1} changes"
    inputs:
      url: &url { type: link, said: _, many: each, ask: Which page should I watch? Paste its link. }
    steps:
      - { id: page, action: web.check_page, params: { url: "${url}" } }
      - { id: changes, action: data.weigh_changes, params: { check: { $ref: page } } }
      - id: sort
        action: llm_classify
        input_from: changes
        categories:
          - { name: news, when: { left: { $ref: item.change }, op: eq, right: wording or a price } }
          - { name: moving number, when: { left: { $ref: item.change }, op: eq, right: another number } }
      - id: tell
        rules:
          - category: news
            action: $then
            params: &change
              text: { $template: "{{item.title}}\n{{item.text}}\n{{item.url}}" }
      # Only moving numbers can be silenced, and only in the lines that were asked about.
      - id: ask
        action: interrupt
        category: moving number
        present: [text]
        options:
          - { id: report, label: Report it, action: $then, params: *change }
          - { id: ignore, label: Ignore this number }

  - gives: *page
    unless: "<feed>, <quote> at|in|on|from <json> is, only [the] ones|those that|which"
    said: "?(<quote>, in|of stock, sell~ out, restock~|available|unavailable, say~|mention~|contain~)"
    implies: "post|item|say~|show~|write~|mention~|contain~|include~|list~|read~|word|phrase|text|become~|start~|change~"
    inputs:
      url: *url
      until:
        cases:
          "(no longer, not|stop~) ?(<word>|<quote>), disappear~|vanish~|gone|removed, go~ away, ?(in stock, restock~|available)": gone
        default: present
      words:
        type: phrase
        said: ["&<quote> _", "say~|mention~|contain~ _ [anymore] $"]
        many: list
        cases:
          {
            "[back] in stock, restock~|available|unavailable, sell~ out, out of stock":
              [sold out, out of stock, unavailable],
          }
        ask: Which words should I look for on the page?
    steps:
      - { id: page, action: web.fetch, params: { url: "${url}", watch_for: "${words}" } }
      - id: latest
        action: data.watch_words
        params: { text: { $ref: page.text }, words: "${words}", until: "${until}" }
      - id: met
        if: { left: { $ref: latest.news }, op: not_empty }
        then:
          - { id: tell, action: $then, params: { text: { $template: "{{page.title}} {{latest.news}}.\n${url}" } } }
