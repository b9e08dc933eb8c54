import type { GuardedReply } from "../../net/client.js";
import type { Content } from "./content.js";

/** A page with more to read than this is a real one, even if it has a password field or speaks of robots. */
const MAX_WALL_LENGTH = 1000;
const MAX_SHELL_LENGTH = 200;

const SIGN_IN_ADDRESS =
  /^(login|signin|sso|auth|accounts)\.|\/(log[-_]?in|sign[-_]?in|sso|oauth2?|authorize|saml2?)([/.]|$)/i;
const SIGN_IN_TITLE = /^(please )?(log|sign) ?in($| to | [-–—|·] | required)|[-–—|·] (log|sign) ?in$/i;
const CHALLENGE =
  /^just a moment|checking your browser|verify(ing)? (that )?you('re| are) (a )?human|(are you|you're not|you are not) a robot|(complete|solve) the (captcha|security check)|unusual traffic from|^attention required/im;
const PLACEHOLDER =
  /(enable|turn on|requires?|needs?) javascript|javascript (is |must be )?(required|disabled|enabled)|^loading[.…]*$/im;

/** Why a reply is not the page that a person sees, as the rest of a sentence about the site. */
export function obstacleIn(reply: GuardedReply, asked: URL, content: Content): string | undefined {
  const { title, text, mainLength, hasScripts, asksPassword, gap } = content;
  const isShort = mainLength < MAX_WALL_LENGTH;
  if (reply.headers.get("cf-mitigated") === "challenge" || (isShort && CHALLENGE.test(`${title}\n${text}`))) {
    return "showed a check for robots in place of the page. Try its feed or another address.";
  }
  const isSignIn = ({ host, pathname }: URL): boolean => SIGN_IN_ADDRESS.test(host + pathname);
  const sentToSignIn = isSignIn(new URL(reply.url)) && !isSignIn(asked);
  if (reply.status === 401 || sentToSignIn || (isShort && (asksPassword || SIGN_IN_TITLE.test(title)))) {
    return "asks for a sign-in, and Errand reads only public pages. Use an address that opens without one.";
  }
  if (reply.status === 403) return "does not let Errand in. Use an address that opens without a sign-in.";
  if (reply.status === 404 || reply.status === 410) return "has no page at that address. Check the link.";
  if (reply.status >= 300) return undefined;
  if (hasScripts && (mainLength === 0 || (mainLength < MAX_SHELL_LENGTH && (gap?.isWhole || PLACEHOLDER.test(text))))) {
    return "builds this page with JavaScript, which Errand does not run. Try its feed or a plain version.";
  }
  return text ? undefined : "sent a page with no text. Check the link.";
}
