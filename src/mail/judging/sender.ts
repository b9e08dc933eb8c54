import { isPublicMailDomain } from "../../common/public-mail.js";
import { oneLine } from "../../common/words.js";
import { domainOf } from "../../workflow/item.js";
import { headerOf, headersOf, type Mail, type Named, peopleIn } from "../parse.js";

const MAX_LIST_ID_LENGTH = 300;
const MAX_CLAIMS_LENGTH = 10_000;
const DMARC_FAILED = /(^|;)\s*dmarc\s*=\s*fail\b/i;

export interface Sender extends Named {
  forged: boolean;
  /** The address is at the owner's domain, which proves nothing if it is forged. */
  atOwnDomain: boolean;
  /** It names a list at the owner's domain. Anyone can write that, so it may only make Errand more careful. */
  viaGroup: boolean;
  /** Whom to answer when it was sent in the owner's name for someone else, as a contact form does. */
  onBehalfOf: string | undefined;
}

export function listIdOf(mail: Mail): string | null {
  const header = headerOf(mail, "list-id").slice(-2 * MAX_LIST_ID_LENGTH);
  const id = /<([^<>]+)>[^<>]*$/.exec(header)?.[1] ?? header;
  return oneLine(id.replaceAll("\0", ""), MAX_LIST_ID_LENGTH).toLowerCase() || null;
}

function lowered({ name, address }: Named): Named {
  return { name, address: address.toLowerCase() };
}

/** The addresses of the list that it came through: eng@example.com has the list id eng.example.com. */
function groupsOf(mail: Mail, domain: string): string[] {
  const id = listIdOf(mail) ?? "";
  const posted = /mailto:([^>?\s]+)/i.exec(headerOf(mail, "list-post"))?.[1]?.toLowerCase() ?? "";
  const named = id.endsWith(`.${domain}`) ? `${id.slice(0, -domain.length - 1)}@${domain}` : "";
  return [posted, named].filter((address) => domainOf(address) === domain);
}

/** Everyone whom the headers name as the author, before a group put its own address in From. */
async function statedAuthors(mail: Mail): Promise<Named[]> {
  const { parseAddressHeader } = await import("mailparser");
  const claims = [...headersOf(mail, "x-original-from"), ...headersOf(mail, "x-original-sender")];
  return claims.join().length > MAX_CLAIMS_LENGTH ? [] : peopleIn(parseAddressHeader(claims).value).map(lowered);
}

/** Who wrote it. Another author than From is believed only on the word of one of the owner's own groups. */
export async function senderOf(mail: Mail, ownAddress: string | null): Promise<Sender> {
  const own = ownAddress?.toLowerCase() ?? "";
  const domain = domainOf(own);
  const ownDomain = domain && !isPublicMailDomain(domain) ? domain : undefined;
  const from = lowered(mail.from[0] ?? { name: "", address: "" });
  const groups = ownDomain ? groupsOf(mail, ownDomain) : [];
  const failed = DMARC_FAILED.test(headerOf(mail, "authentication-results"));
  const isRewritten = !failed && groups.includes(from.address);
  const authors = isRewritten ? await statedAuthors(mail) : [];
  // A writer can add such headers too, beside those of the group.
  const isDisputed = authors.some(({ address }) => !domainOf(address) || address !== authors[0]?.address);
  const author = (!isDisputed && authors[0]) || from;
  const failedAtGroup = headersOf(mail, "x-original-authentication-results").some((text) => DMARC_FAILED.test(text));
  const recipients = [...mail.to, ...mail.cc].map((person) => lowered(person).address);
  const isForm = author.address === own && (recipients.includes(own) || groups.length > 0);
  const isOutsider = ({ address }: Named): boolean =>
    domainOf(address) !== undefined && ![own, ...recipients, ...groups].includes(address);
  return {
    ...author,
    forged: failed || isDisputed || (groups.length > 0 && failedAtGroup),
    // A group's address in From says nothing about who wrote to it.
    atOwnDomain: ownDomain !== undefined && domainOf(author.address) === ownDomain && !groups.includes(author.address),
    viaGroup: groups.length > 0,
    onBehalfOf: isForm ? mail.replyTo.map(lowered).find(isOutsider)?.address : undefined,
  };
}
