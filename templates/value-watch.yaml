title: Value watch
description: Checks a price, a number on a page or a JSON value, and tells you each time that it crosses a threshold.
needs: []
examples:
  - Tell me when the price on https://shop.example.com/p/12 drops below $300
  - 'Post in #ops when "queue.depth" at https://example.com/stats.json goes above 1000'

schedule:
  default: every hour
  note: You didn't say how often, so I check every hour.

ways:
  - gives:
      noun: web page
      said: "[web] page|webpage|website|site|api|json|endpoint, ?<page>, on|at ?<domain>"
      hints: "<domain>"
    said: "?(sale|sell~|available|go~ for (under|below, less than) <number>, !by|for (below|beneath|under|above|over|exceed~, more|less|lower|higher|greater|cheaper|fewer than|then, at least|most) <number>, hit~|reach~|pass~|cross~|top~ <number>, drop~|fall~|down|rise~|climb~|up to <number>, <number> or less|lower|more|higher, price ... (drop~|fall~|rise~|increase~, go~|come~ down|up) ($, <comma>|<stop>|on|at), drop~|fall~|rise~|up in price, get~ (cheaper|dearer, more expensive), drop~|fall~|dip~|down [by] [at least, more than, over] <percent>)"
    implies: "on sale, quid|buck|price|fare|cost~|value|number|field|key|drop~|fall~|fell|dip~|sink~|stay~|rise~|climb~|go~|get~|sell~, [just|only] once, [and] not [on|at] every|each check|time, a|per night|month|year|person|seat|unit|ticket"
    paraphrases:
      "come~ down &(below|under|to <number>)": "drops"
      "^ [i am] waiting|hoping for &(... <page>, <page>) _ to &(drop~|fall~|go~|get~|come~) _ <comma>|<stop> [can|could you] [please] (watch it, keep an eye on it) [for me] [<stop>] $": "tell me when {1} {2}"
      "^ poll|hit|query|fetch &(<page> every|each|hourly|once)": "Check"
      "read|fetch|get &<key>|<path>|<domain> _one from|at|in &<json> _one [<comma>] and _ if|when it": "{3} if {1} at {2}"
      "^ i am (waiting|hoping) for &(... <page>) _ to &(drop~|fall~|go~|get~|come~ below|under|to|above|over <number> (<comma>|<stop> check, $))": "tell me when {1}"
      "?(the|their|its) &(daily|weekly|monthly plan|price|fee|rate|subscription|tier) _one _one &(on|at <page>)": '"{1} {2}"'
      "?<page> (for|until) (it|that, the|its price) [to] &(drop~|fall~|dip~|go~|get~|rise~|climb~|hit~|reach~|come~)": and tell me when it
      "?(rise~|climb~|go~|get~|creep~|shoot~|jump~ [up]) past|beyond &<number>": above
      "?(drop~|fall~|dip~|sink~|slip~) past|beyond &<number>": below
      "?(if|when|whenever) _ put~|raise~|lower~|cut~|drop~ its|their &(price at|on <page>)": the
      "slip~|sink~|slide~|tumble~|plunge~|dive~ &(below|under|beneath)": drops
      "^ [i am] (waiting|hoping) for &(... <page>) _ to &(drop~|fall~|go~|get~|come~|hit~|reach~) _ <stop>|<comma> _ when|once|if it does|has": "{3} when {1} {2}"
      "?<key>|<path> number|figure|reading|metric &(at|on|in|from <page>)": ""
      "^ should &(... <page> drop~|fall~|dip~|go~|rise~|climb~|exceed~|hit~|reach~)": If
      "<comma> [but] [just|only] once [<comma>] [and] not [on|at] every|each check|time|run|$unit": ""
      "?(get~|$be|become~) any &cheaper": ""
      "?<page> <comma>|<bracket> [it is] currently|now [at] <number> [<comma>|<bracket>]": ""
      "?(($be|go~|drop~|fall~|dip~|rise~|climb~ (above|below|under|over|to, <word> than), exceed~|hit~|reach~|pass~) <number>) $measure|c|f|m|minute|min": ""
      "?($be|get~|go~) (more expensive, dearer|pricier|costlier) than": above
      "?($be|get~|go~) less expensive than": below
      "[$be] (reduced|discounted, marked down, on offer|discount) &($, <comma>|<stop>)": drops in price
      "get~ to &<number>": reaches
      "?(if|when|whenever|once) the &<name> _one rate|level|count|reading|figure &(at|on|in|from <json>)": 'the "{1}"'
      "there $be &(fewer|less|more than <number>) _one than _one _one [left|remaining] at|on|in &<json> _one": "{3} at {4} is {1} than {2}"
      "?(the|its) asking|list|selling|current &price": ""
      "?(<number> or) fewer|cheaper": less
      "?(<number> or) greater": more
      "?(<page> ... me|us|<channel>|<person>) &(above|below|under|over <number> $) _one": "when it is {1}"
    inputs:
      url: { type: link, said: ["&<page> _", _], ask: Which page should I watch? Paste its link. }
      drops_by:
        type: number
        said: "(drop~|fall~|dip~, go~|come~|$be down) [by] [at least, more than, over] &<percent> _ [or more]"
      rises:
        cases:
          "(rise~|increase~, go~ up, get~ (dearer, more expensive)) [in price] ?($, <stop>, <comma> <word>, on|at <page>)": true
      drops:
        {
          cases:
            {
              "(drop~|fall~, go~|come~ down, get~ cheaper) [in price] ?($, <stop>, <comma> <word>, on|at <page>)": true,
            },
        }
      at_most:
        type: number
        said:
          [
            "(at most, at or below, (drop~|fall~|down) to) _ [or less|lower|below|under $]",
            "[reach~|hit~] _ or less|lower|below|under ?($, <comma>|<stop>|at|on|and)",
          ]
      at_least:
        type: number
        said:
          [
            "(at least, at or above, (rise~|climb~|up) to) _ [or more|higher|above|over $]",
            "[reach~|hit~] _ or more|higher|above|over ?($, <comma>|<stop>|at|on|and)",
          ]
      below: { type: number, said: "(below|beneath|under, less|lower|cheaper|fewer than|then) _" }
      # "Falls over 20%" and "rises more than 5" measure a move, and are no threshold.
      above:
        type: number
        said: "!drop~|fall~|dip~|sink~|down|by (above|over|exceed~|top~, higher|greater than|then, !rise~|climb~|up more than|then) _"
      reaches: { type: number, said: "hit~|reach~|pass~|cross~ _" }
      money: { cases: { "?(<money>, price|fare|cost~|cheaper|euro|dollar|pound|quid|buck|usd|eur|gbp)": true } }
      changes: { cases: { "or [it] change~, change~ or": true } }
      while_past: {}
      back: { cases: { "and back [again] $": true } }
      field: &field
        type: name
        never: "<word> .. (field|key|value|property|plan|tier|price|shown|listed, drops|falls|dips|slips|sinks|rises|climbs|creeps|jumps|shoots|exceeds|passes|crosses|tops)"
        said:
          - "&<quote>|<key>|<path> _"
          - "&(<domain> at|on|in|from <page>) _"
          - "?(watch|check|track|monitor|the) &<word> _ value|field|key|property|figure|reading|number ?(at|on|in|from <page>)"
          - "price of|for [$a] &<word> _ [plan|tier] ?(at|on|in)"
          - "?(when|whenever|if|once|as) [the|its] [number|count|value of] &<domain>|<word> _ [value|field|key|property|plan|tier] [price] [shown|listed] ?(at|on|in|from|of|is|hit~|reach~|go~|drop~|fall~|rise~|climb~|exceed~|get~)"
    steps:
      - id: value
        action: web.check_value
        params:
          url: ${url}
          field: ${field}
          below: ${below}
          above: ${above}
          at_most: ${at_most}
          at_least: ${at_least}
          reaches: ${reaches}
          drops: ${drops}
          rises: ${rises}
          drops_by: ${drops_by}
          money: ${money}
          changes: ${changes}
          back: ${back}
          while_past: ${while_past}
      - &crossed
        id: crossed
        if: { left: { $ref: value.news }, op: not_empty }
        then:
          - { id: tell, action: $then, params: { text: { $template: "{{value.news}}" }, cell: { $ref: value.shown } } }

  - gives: { noun: web page, said: "api|json|endpoint, ?<json>" }
    said: "?(<json> ... $be|become~|equal~|change~|turn~|flip~|switch~|stop~ ... <quote>|true|false)"
    implies: "value|field|key|property|equal~|become~|turn~"
    inputs:
      url: { type: link, said: _, ask: Which address should I watch? Paste its link. }
      is_not:
        type: name
        said: "(not [equal to], no longer, [anything|something] other than, anything but|except, stop~ being, change~ from) &<quote> _"
      is:
        type: name
        said: "($be|equal~|become~|turn~, change~|flip~|switch~ to) &<quote>|true|false _"
      field: *field
    steps:
      - id: value
        action: web.check_value
        params: { url: "${url}", field: "${field}", is: "${is}", is_not: "${is_not}" }
      - *crossed

  - gives: &named { noun: web page, said: "api|json|endpoint, ?<page>" }
    said: "?((<key>|<path>|<domain>|field|value|price) ... <page> ... change~, <page> ... (<key>|field|price) .. change~, (when|whenever|if) [the] <word> in|at|on|from <json> change~)"
    implies: "value|field|key|property|number|change~|price"
    paraphrases:
      "(go~|move~ (up or down, down or up), rise~ or fall~|drop~, fall~|drop~ or rise~) &($, <comma>|<stop>)": changes
    inputs:
      url: { type: link, said: "&<page> _", ask: Which address should I watch? Paste its link. }
      money: { cases: { "?price": true } }
      field: *field
    steps:
      - id: value
        action: web.check_value
        params: { url: "${url}", field: "${field}", money: "${money}", changes: true }
      - *crossed

  - gives: *named
    said: "?((<key>|<path>|<domain>|field|value|price|number|count) ... at|on|in|from <json>, price ... at|on|from <page>) !(... change~)"
    implies: "value|field|key|property|number|count|price|current|latest"
    inputs:
      url: { type: link, said: "&<page> _", ask: Which address should I read? Paste its link. }
      money: { cases: { "?price": true } }
      field:
        type: name
        never: "<word> .. field|key|value|property|number|count"
        said:
          - "&<quote>|<key>|<path>|<domain> _"
          - "price|value|number of [$a] &<word> _ ?(at|on|in|from)"
          - "?(the|current|latest) &<word> _ field|value|number|count"
    steps:
      - id: value
        action: web.check_value
        params: { url: "${url}", field: "${field}", money: "${money}", always: true }
      - *crossed
