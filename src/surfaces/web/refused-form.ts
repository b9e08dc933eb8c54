import { z } from "zod";
import { type Form, pressSchema } from "../../assistant/messages/card.js";
import { parseJson } from "../http/body.js";

const fieldSchema = z.object({
  name: z.string(),
  label: z.string(),
  multiline: z.boolean().default(false),
  optional: z.boolean().default(false),
  secret: z.boolean().default(false),
});
const outlineSchema = z.object({
  title: z.string(),
  submit: z.string(),
  fields: z.array(fieldSchema),
  press: pressSchema,
});

/** A card's form is stored nowhere, so it carries its own outline, to be drawn again if it is refused. */
export function outlineOf({ title, submit, fields, press }: Form): string {
  return JSON.stringify({ title, submit, fields: fields.map((field) => fieldSchema.parse(field)), press });
}

export function formFrom(outline: string): Form | undefined {
  return outlineSchema.safeParse(parseJson(outline)).data;
}
