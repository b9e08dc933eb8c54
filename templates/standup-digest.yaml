title: Standup digest
description: Lists what each person merged, opened or finished in GitHub, Linear or both.
needs: [github, slack]
examples:
  - "Post a standup digest from example-org/web in #team every weekday at 9am"
  - Every morning at 9 tell me who completed what in Linear
  - "Weekdays at 9:30 post a standup digest from example-org/api and Linear in #eng"

shape: { from: [github.list_changes, linear.list_changes], does: [ai.recap] }
schedule:
  question: When should I send the digest?
  choices: [Every weekday at 9am, Every weekday at 5pm, Every Friday at 4pm]
