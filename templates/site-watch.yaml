title: Site watch
description: Checks that a site answers, and tells you when it goes down and when it is back.
needs: []
examples:
  - Tell me if https://example.com is down
  - "Every minute check https://example.com/health and post in #ops when it goes down"

schedule:
  default: every 5 minutes
  note: You didn't say how often, so I check every 5 minutes.

ways:
  - gives:
      noun: web page
      said: "[web] page|webpage|website|site|server|api|app|endpoint|url, ?<page>, !from ?<domain> ?(is|go~|come~|stop~|for)"
      hints: "<domain>"
    said: "?(($be, go~) [ever] down ($, or|and|again|then|<comma>|<stop>|<page>|<domain>|tell|ping|post|dm|for|at|more|longer), offline|unreachable|unresponsive|crash~|fail~|downtime|uptime|outage, time~ out, (more|longer|slower than, over|above) <number> second|sec, return~|give~|throw~ .. error|500|502|503|5xx, <page> [$be] [still] reachable, (other than, but|except, not [return~|give~]) [a] [http|status] 200, can not be reached, (not|stop~) respond~|answer~|load~|work~|reachable, ($be, come~) [not|still] [back] up|online ($, or|and|again|<comma>|<stop>))"
    implies: "[and] (how long it last~, for how long), [set up] uptime monitor~|check~|alert~, [start~] return~|give~|throw~ [a|an] [server] error|500|502|503|5xx [error], [return~|give~|answer~] [anything|something] (other than, but|except, not [return~|give~]) [a] [http|status] 200 [ok], fail~ to load|respond|answer, either|both|any|one [of them|these], time~ out, return~|give~|throw~ [a|an] [server] error|500|502|503|5xx [error], can not be reached, health [check], stay~|down|offline|unreachable|reachable|unresponsive|crash~|fail~|downtime|uptime|outage|recover~|up|online|back|again|go~|come~|still|ever, (not|stop~) respond~|answer~|load~|work~|up|online|reachable, [is] not $"
    paraphrases:
      "^ is [my|our|the] <word> [<word>] up|online <stop> _ and _ if [it is] not $": "{1} and {2} if it is down"
      "^ poll|hit|test|query|probe &(<page> every|each|hourly|once)": "Check"
      "?(down|offline ...) <comma> and tell|ping|dm him|her|them [again] &(when it)": " and"
      "?(<page> ...) about|of [any] outage|downtime and|or [any] recovery|recoveries": when it goes down or comes back
      "?(<page>|<domain>|it|site|website [ever]) (fall~|fell|keel~ over, die~|break~|broke|hang~, go~ dark|dead|out, drop~ out|offline, $be broken|dead|inaccessible, [is] (has|have|having) (an outage, problem|trouble), stop~ serving|opening, (will|does) not open) &($, <comma>|<stop>|and|or|for|again|tell|ping|post|dm|message|let|alert)": goes down
      "?(<site> ... $be|become~|go~ [ever]) (unavailable, not available)": down
      "?(<site> ... $be) available again": back up
      "?(up|online ... it) drop~ &($, <comma>|<stop>|and)": goes down
      "(make sure, ensure|verify|confirm) [that] &<page> _one is [still] up|online|reachable|working &([<comma>|<stop>] ... if|when)": "watch {1}"
      "?(if|when|whenever) [the|our|my] <word> (can not, $be unable to) (reach|open|load|access|use, get to|on|onto|into) &<page> _one": "{1} is down"
    inputs:
      url: { type: link, said: _, many: each, ask: Which site should I check? Paste its link. }
      seconds:
        type: number
        said: "[take~|respond~|load~|answer~, response time] [$be|in|go~] (more|longer|slower than, over|above) _ second|sec [to load|respond|answer]"
      after:
        type: minutes
        said: "(for [more|longer than, over, at least], more|longer than) _ [straight, in a row, or more|longer]"
      only_back:
        cases:
          "?(down|second|sec|offline|unreachable|downtime|uptime|outage|not|stop~|unresponsive|crash~|fail~|error|out|500|502|503|5xx)": ""
          "?(back|again|recover~, when|once ... $be|come~ up|online)": true
    steps:
      - id: site
        action: web.check_up
        params:
          {
            $first:
              [
                { $if: only_back, url: "${url}", tell: back },
                { url: "${url}", after_minutes: "${after}", within_seconds: "${seconds}" },
              ],
          }
      - id: changed
        if: { left: { $ref: site.news }, op: not_empty }
        then:
          - $first:
              - { $if: only_tells, id: tell, action: $then, params: &news { text: { $template: "{{site.news}}" } } }
              - { $if: only_back, id: tell, action: $then, params: *news }
              # A second ticket for the recovery would be wrong.
              - id: down
                if: { left: { $ref: site.up }, op: eq, right: false }
                then: [{ id: tell, action: $then, params: *news }]
                else: [{ id: back, action: errand.notify_owner, params: *news }]
