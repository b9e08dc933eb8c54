import type { Context } from "../../assistant/context.js";
import { renderSignedOut } from "./layout.js";
import { PATHS } from "./paths.js";
import { type Unsent, UnsentView } from "./unsent.js";

export function signInPage(ticket: string, next: string | undefined): Promise<string> {
  return renderSignedOut(
    "Welcome",
    <form method="post" action={PATHS.signIn} class="stack">
      <p class="muted">This link signs you in on this browser, and then stops working.</p>
      <input type="hidden" name="ticket" value={ticket} />
      <input type="hidden" name="timezone" id="browser-zone" />
      {next && <input type="hidden" name="next" value={next} />}
      <button type="submit" class="button primary" autofocus>
        Sign in
      </button>
    </form>,
  );
}

export function signedOutPage(
  { settings }: Context,
  reason = "The console has no passwords.",
  unsent: Unsent = [],
): Promise<string> {
  return renderSignedOut(
    "Sign in with a link",
    <>
      <p>{reason}</p>
      {settings.hasSlack && (
        <p class="muted">
          In Slack, send <code>{settings.command} console</code> to get your link.
        </p>
      )}
      <p class="muted">
        If you run Errand, it prints a link when it starts. For another, run <code>npx errand chat</code> and say{" "}
        <code>console</code>.
      </p>
      <UnsentView unsent={unsent} />
    </>,
  );
}

export function problemPage(message: string, unsent: Unsent): Promise<string> {
  return renderSignedOut(
    "That didn't work",
    <>
      <p>{message}</p>
      <UnsentView unsent={unsent} />
      <a class="button" href={PATHS.overview}>
        Back to the console
      </a>
    </>,
  );
}
