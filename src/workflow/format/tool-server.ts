import { z } from "zod";

const MAX_ENTRIES = 100;
const NOT_A_NAME = "A tool server's name is up to 40 letters, digits, - or _, and starts with a letter.";

const text = z
  .string()
  .max(16_384)
  .refine((value) => !value.includes("\0"), "Remove the null character.");

const setting = z.union([text, z.strictObject({ secret: z.string().min(1).max(100) })], {
  error: 'Write text in quotes, or {"secret": "NAME"}.',
});

function settingsNamed(pattern: RegExp, hint: string): z.ZodType<Record<string, Setting>> {
  return z
    .record(z.string(), setting)
    .refine((entries) => Object.keys(entries).length <= MAX_ENTRIES, `Use up to ${MAX_ENTRIES} entries.`)
    .refine((entries) => Object.keys(entries).every((name) => pattern.test(name)), hint);
}

export const toolServerUrlSchema = z
  .url({ protocol: /^https?$/, error: "Use a full address, starting with http:// or https://." })
  .max(4000)
  .refine((address) => !/^\w+:\/\/[^/?#]*@/.test(address), "Move the user name and password into a header.");

export const toolServerNameSchema = z
  .string()
  .trim()
  .toLowerCase()
  .regex(/^[a-z][a-z0-9_-]{0,39}$/, NOT_A_NAME);

/** One object instead of a union, so that a mistake is reported on its own field. */
export const toolServerSchema = z
  .strictObject({
    command: text.trim().min(1).optional(),
    args: z.array(text).max(MAX_ENTRIES).optional(),
    env: settingsNamed(/^[a-z_]\w{0,199}$/i, "A variable's name is letters, digits and _.").optional(),
    url: toolServerUrlSchema.optional(),
    oauth: z.boolean().optional().describe("Each person signs in, and their workflows use their own account."),
    headers: settingsNamed(/^[\w-]{1,200}$/, "A header's name is letters, digits, - and _.").optional(),
  })
  .refine(
    ({ command, args, env, url, headers }) => (url ? !command && !args && !env : command && !headers),
    "Give either a command (with args and env) or a url (with headers).",
  )
  .refine(({ oauth, url, headers }) => !oauth || (url && !headers), "oauth goes with a url, and without headers.");

export type Setting = z.output<typeof setting>;
export type ToolServer = z.output<typeof toolServerSchema>;
