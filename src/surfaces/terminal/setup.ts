import type { Row } from "../../assistant/setup/row.js";
import { listOf, quote } from "../../common/words.js";
import { type Api, ApiError } from "./api.js";
import type { Terminal } from "./terminal.js";

/** Errand may be started or stopped between two requests, so each finds its own way there. */
export type Reach = <Answer>(request: (api: Api) => Promise<Answer>) => Promise<Answer>;

type Field = Row["fields"][number];
type Values = Record<string, string | null>;

const STATES = { working: "works", failing: "FAILS", off: "off" };
/** In a longer form, what is optional comes only on request. */
const SHORT_FORM = 3;
const CLEAR = "-";

class Left extends Error {}

function line({ state, title, detail }: Row): string {
  return `  ${STATES[state].padEnd(7)}${title.padEnd(11)}${detail}`;
}

class Guide {
  constructor(
    private readonly reach: Reach,
    private readonly terminal: Terminal,
  ) {}

  async offer(row: Row): Promise<void> {
    const { print } = this.terminal;
    print(`\n${row.title}. ${row.purpose}`);
    if (row.state !== "off") print(row.detail);
    if (row.note) print(row.note);
    const hasForm = row.fields.some(({ source }) => source !== "environment");
    const signIns = row.shared ? [] : row.sign_ins;
    if (!hasForm && signIns.length === 0) return;
    const another = row.shared ? `Change the ${row.title} settings?` : "Connect another account?";
    const isWorking = row.state === "working";
    if (!(await this.agrees(isWorking ? another : `Set up ${row.title} now?`, !isWorking))) return;
    for (const signIn of signIns)
      if (await this.agrees(`Sign in with ${signIn.title}?`, !hasForm)) return this.signIn(signIn);
    const saved = hasForm ? await this.fillIn(row) : undefined;
    for (const signIn of saved?.shared ? saved.sign_ins : [])
      if (await this.agrees(`Sign in to your own ${signIn.title} account now?`, true)) await this.signIn(signIn);
  }

  private async read(prompt: string, { secret = false } = {}): Promise<string> {
    const typed = await (secret ? this.terminal.readSecret(prompt) : this.terminal.readLine(prompt));
    if (typed === undefined) throw new Left();
    return typed;
  }

  private async agrees(question: string, usually: boolean): Promise<boolean> {
    for (;;) {
      const answer = (await this.read(`${question} ${usually ? "[Y/n]" : "[y/N]"} `)).trim();
      if (!answer) return usually;
      if (/^(y|yes|n|no)$/i.test(answer)) return /^y/i.test(answer);
      this.terminal.print("Type y or n.");
    }
  }

  /** Undefined when Errand turned the request down, and the person has been told why. */
  private async ask<Answer>(request: (api: Api) => Promise<Answer>): Promise<Answer | undefined> {
    try {
      return await this.reach(request);
    } catch (error) {
      if (!(error instanceof ApiError) || error.status === 401) throw error;
      this.terminal.print(error.message);
      return undefined;
    }
  }

  private async askField({ name, label, hint, secret, required, source, value }: Field, values: Values): Promise<void> {
    const held = name in values ? values[name] : source === "stored" && (value ?? "hidden");
    const keeps = `Enter keeps ${secret ? "the earlier one" : held}${required ? "" : `, ${CLEAR} clears it`}`;
    const remarks = [...(secret ? ["not shown"] : []), ...(held ? [keeps] : required ? [] : ["optional"])];
    this.terminal.print(`${label}${remarks.length > 0 ? ` (${remarks.join("; ")})` : ""}. ${hint}`.trim());
    const typed = await this.read("> ", { secret });
    if (typed.trim()) values[name] = typed.trim() === CLEAR ? null : typed;
  }

  private async fillIn(row: Row): Promise<Row | undefined> {
    const { print } = this.terminal;
    if (row.link) print(`\n${row.link.label}:\n${row.link.url}\n`);
    for (const [index, step] of row.steps.entries()) print(`${index + 1}. ${step}`);
    const fields = row.fields.filter(({ source }) => source !== "environment");
    const values: Values = {};
    let extras = fields.length > SHORT_FORM ? fields.filter(({ required }) => !required) : [];
    do {
      print("");
      for (const field of fields) if (!extras.includes(field)) await this.askField(field, values);
      const labels = extras.map(({ label }) => quote(label));
      if (labels.length > 0 && (await this.agrees(`Also give ${listOf(labels, "or")}?`, false)))
        for (const field of extras) await this.askField(field, values);
      print("Trying it…");
      const saved = await this.ask((api) => api.put<Row>(`/api/setup/${row.service}`, values));
      if (saved) {
        print(["Saved.", saved.detail, ...(saved.note && !saved.shared ? [saved.note] : [])].join(" "));
        return saved;
      }
      extras = [];
    } while (await this.agrees("Try again?", true));
    return undefined;
  }

  private async signIn({ provider, services }: Row["sign_ins"][number]): Promise<void> {
    const { print } = this.terminal;
    const path = `/api/connections/${provider}`;
    const link = await this.ask((api) => api.post<{ url: string }>(path, { services }));
    if (!link) return;
    print(`\nOpen this link and allow access:\n${link.url}\n`);
    print("If the browser ends on a page that does not load, paste its address here. Otherwise press Enter.");
    for (;;) {
      const address = (await this.read("Address: ")).trim();
      if (!address) return;
      const done = await this.ask((api) => api.post<{ account: string }>(`${path}/finish`, { address }));
      if (done) return print(`Connected ${done.account}.`);
    }
  }
}

export async function removeSetup(reach: Reach, terminal: Terminal, service: string): Promise<void> {
  const row = await reach((api) => api.delete<Row>(`/api/setup/${encodeURIComponent(service)}`));
  terminal.print([`Removed the saved ${row.title} settings.`, ...(row.note ? [row.note] : [])].join(" "));
}

/** Each service is saved by itself, so leaving loses only the one in hand. Returns whether it reached the end. */
export async function guideSetup(reach: Reach, terminal: Terminal, only?: string): Promise<boolean> {
  const list = async (): Promise<Row[]> => (await reach((api) => api.get<{ items: Row[] }>("/api/setup"))).items;
  const show = (service: string): Promise<Row> =>
    reach((api) => api.get<Row>(`/api/setup/${encodeURIComponent(service)}`));
  const guide = new Guide(reach, terminal);
  try {
    if (only) {
      await guide.offer(await show(only));
      terminal.print(`\n${line(await show(only))}`);
      return true;
    }
    terminal.print("Checking each service…");
    const rows = await list();
    terminal.print(rows.map(line).join("\n"));
    const open = rows.filter(({ state }) => state !== "working");
    if (open.length > 0) terminal.print("\nEach is optional. Ctrl+C leaves, and keeps what is saved.");
    for (const row of open) await guide.offer(row);
    if (open.length > 0) terminal.print(`\n${(await list()).map(line).join("\n")}`);
    terminal.print("\nTo change one, name it, as in “errand setup model”.");
    return true;
  } catch (error) {
    if (!(error instanceof Left)) throw error;
    terminal.print("What was saved is kept. Run “errand setup” again to go on.");
    return false;
  }
}
