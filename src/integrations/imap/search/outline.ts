import type { FetchMessageObject, MessageStructureObject } from "imapflow";
import type { Attachment } from "mailparser";
import { type Mail, parseMail } from "../../../mail/parse.js";

function attachmentsIn(part: MessageStructureObject, related = false): Partial<Attachment>[] {
  const { type, childNodes = [], disposition, dispositionParameters, parameters, id } = part;
  if (type.startsWith("multipart/"))
    return childNodes.flatMap((child) => attachmentsIn(child, related || type === "multipart/related"));
  const isText = /^(text\/(plain|html)|message\/delivery-status)$/.test(type) && disposition !== "attachment";
  const filename = dispositionParameters?.filename ?? parameters?.name;
  return isText ? [] : [{ filename, related: related && Boolean(id) }];
}

/** A mail's headers and the names of its files, which is all that most searches ask about. */
export async function outlineOf({ headers = Buffer.alloc(0), bodyStructure }: FetchMessageObject): Promise<Mail> {
  const mail = await parseMail({ raw: headers, problem: "was not opened" });
  return { ...mail, attachments: (bodyStructure ? attachmentsIn(bodyStructure) : []) as Attachment[] };
}
