import { HOUR, MINUTE, SECOND } from "../../../src/common/duration.js";
import { senderOf, strikesOf } from "./duties.js";
import { Host } from "./host.js";
import { Person, type Webhook } from "./person.js";
import { type Arrival, type Script, START, type Trouble } from "./script.js";
import { type Chore, FOLLOW_UP_HOURS, type Member, SLOT_HOURS, TRIAGE_HOUR, VISIT_MS } from "./team.js";
import type { World } from "./world.js";

/** A time for which a workflow was off. */
export interface Lull {
  chore: Chore;
  from: number;
  until: number;
  /** For a restore, when its backup was made. */
  backedUpAt?: number;
}

interface Cue {
  at: number;
  play?(): unknown;
}

/** Work that cannot be done just now is tried again at each later turn. It gives true once it is done. */
type Attempt = () => Promise<boolean>;

/** After a trouble begins or ends, Errand gets turns this long afterwards, so that its retries fall inside it. */
const CLOSE_TURNS = [2 * SECOND, 10 * SECOND, MINUTE, 5 * MINUTE, 20 * MINUTE];
/** Errand's longest pause between two attempts, and a little more. */
const LONGEST_PAUSE_MS = 6 * MINUTE;
const PACED_GAP_MS = 15 * SECOND;
const MAX_BUSY_TURNS = 5000;

/** Plays a script, and notes what the people did. */
export class Season {
  readonly host: Host;
  readonly people: Person[];
  readonly sent: Arrival[] = [];
  readonly lulls: Lull[] = [];
  private readonly webhooks = new Map<Chore, Webhook>();
  private readonly wantedOn = new Set<Chore>();
  private waiting: Attempt[] = [];

  constructor(
    readonly script: Script,
    readonly world: World,
  ) {
    this.host = new Host(world);
    const arrivals = new Map(script.arrivals.map((arrival) => [arrival.mark, arrival]));
    this.people = world.seats.map((seat) => new Person(world, this.host, seat, arrivals));
  }

  async play(): Promise<void> {
    await this.setUp();
    const cues = this.cues();
    for (const [index, { at, play }] of cues.entries()) {
      this.world.clock.moveTo(at);
      await play?.();
      const next = cues[index + 1]?.at ?? Number.POSITIVE_INFINITY;
      if (next > at && this.host.isUp) await this.turn(next);
    }
    if (this.waiting.length > 0) throw new Error(`${this.waiting.length} webhooks or changes were never accepted.`);
  }

  private async setUp(): Promise<void> {
    await this.host.start();
    for (const person of this.people) {
      await person.signIn();
      await person.connectGoogle();
    }
    for (const chore of this.script.chores) {
      await this.personOf(chore.owner).save(chore);
      const { status, body } = await this.personOf(chore.owner).turnOn(chore);
      if (status !== 200) throw new Error(`${chore.name} did not turn on: ${JSON.stringify(body)}`);
      if (body.webhook) this.webhooks.set(chore, body.webhook);
    }
    await this.host.drain();
  }

  private cues(): Cue[] {
    const { arrivals, troubles, chores, end, size } = this.script;
    const every = (ms: number, play?: () => unknown): Cue[] => {
      const first = Math.ceil(START / ms) * ms;
      return Array.from({ length: Math.floor((end - first) / ms) + 1 }, (_, n) => ({ at: first + n * ms, play }));
    };
    const closeTo = (at: number): Cue[] => CLOSE_TURNS.map((ms) => ({ at: at + ms }));
    const hoursOf = ({ kind }: Chore): number[] | undefined => (kind === "triage" ? [TRIAGE_HOUR] : SLOT_HOURS[kind]);
    return [
      ...troubles.flatMap((trouble) => this.cuesFor(trouble)),
      ...troubles.flatMap(({ at, until }) => [...closeTo(at), ...closeTo(until)]),
      ...arrivals.map((arrival) => ({ at: arrival.at, play: () => this.attempt(() => this.deliver(arrival)) })),
      ...chores.flatMap((chore) => strikesOf(chore, hoursOf(chore), end)).map((at) => ({ at })),
      ...arrivals
        .filter(({ chore }) => chore.kind === "followups")
        .map(({ at }) => ({ at: at + FOLLOW_UP_HOURS * HOUR + MINUTE })),
      ...every(size.tickMs),
      ...every(VISIT_MS, () => this.host.isUp && this.visit()),
    ].sort((a, b) => a.at - b.at);
  }

  private cuesFor(trouble: Trouble): Cue[] {
    const { host, world } = this;
    const { at, until } = trouble;
    const span = (begin: () => unknown, finish?: () => unknown): Cue[] => [
      { at, play: begin },
      { at: until, play: finish },
    ];
    const skewBy = (ms: number) => (): void => {
      world.clock.skew = ms;
    };
    switch (trouble.kind) {
      case "weather": {
        // Enough turns for work to use up its attempts.
        const turns = trouble.mood === "down" ? Math.floor((until - at) / LONGEST_PAUSE_MS) : 0;
        const during = Array.from({ length: turns }, (_, n) => ({ at: at + (n + 1) * LONGEST_PAUSE_MS }));
        return [...span(() => world.weather.spells.set(trouble.service, trouble)), ...during];
      }
      case "jump":
        return span(skewBy(trouble.by), skewBy(0));
      case "stop":
        return span(host.stop.bind(host), host.start.bind(host));
      case "restore":
        return span(host.backUp.bind(host), () => this.restore(at));
      case "edit":
        return span(() => this.edit(trouble.chore));
      case "off":
        return span(
          () => this.turnOff(trouble.chore),
          () => this.turnOn(trouble.chore),
        );
    }
  }

  /** Errand does what is due, and goes on second by second while it is busy or has a post to try again. */
  private async turn(nextCue: number): Promise<void> {
    const { clock, weather } = this.world;
    const waiting = this.waiting;
    this.waiting = [];
    for (const attempt of waiting) await this.attempt(attempt);
    for (let turns = 0; turns < MAX_BUSY_TURNS; turns += 1) {
      const { calls } = weather;
      await this.host.drain();
      const isBusy = weather.calls > calls;
      const next = clock.now() + (isBusy ? SECOND : PACED_GAP_MS);
      if (next >= nextCue || (!isBusy && clock.now() - weather.pacedAt > LONGEST_PAUSE_MS)) return;
      clock.moveTo(next);
    }
  }

  private async attempt(attempt: Attempt): Promise<void> {
    if (!(await attempt())) this.waiting.push(attempt);
  }

  private async visit(): Promise<void> {
    await this.host.cleanUp();
    for (const person of this.people) {
      await person.answerQuestions((id) => this.openLulls().some(({ chore }) => chore.id === id));
      if (this.world.clock.now() % (4 * VISIT_MS) < VISIT_MS) await person.lookAround();
    }
  }

  private async deliver(arrival: Arrival): Promise<boolean> {
    const { slack, customer, clock } = this.world;
    const { chore, mark } = arrival;
    const { mailbox, desk } = this.world.seatOf(chore.owner);
    if (chore.kind === "triage" || chore.kind === "invoices") {
      const { address, isList } = senderOf(arrival);
      const headers = isList ? { "List-Unsubscribe": `<mailto:${address}>`, Precedence: "bulk" } : undefined;
      const text = `${isList ? "In this issue: some" : "Some"} words on ${mark}.`;
      mailbox.deliver({ from: address, subject: `About ${mark}`, text, headers });
    } else if (chore.kind === "requests") {
      // While Errand is down, Slack keeps the message and tells nobody.
      await (this.host.isUp ? slack.post : slack.seed)(customer, desk, `Please see to ${mark}`);
    } else if (!this.host.isUp || !(await this.callWebhook(arrival))) return false;
    this.sent.push({ ...arrival, at: clock.now() });
    return true;
  }

  /** Alerts share a few ids, as a monitor's do. Some senders miss the reply, and send again with the same key. */
  private async callWebhook({ chore, mark, variant }: Arrival): Promise<boolean> {
    const { url, token } = this.webhooks.get(chore) as Webhook;
    const payload = { id: variant % 3, title: `Case ${mark}`, severity: variant % 2 ? "warning" : "critical" };
    const send = async (): Promise<number> =>
      (await this.host.request(token, `POST ${new URL(url).pathname}`, payload, { "idempotency-key": mark })).status;
    const status = await send();
    if (status === 202 && variant % 10 === 0) await send();
    return status === 202;
  }

  private async edit(chore: Chore): Promise<void> {
    await this.personOf(chore.owner).save(chore);
    await this.turnOn(chore);
  }

  private async turnOff(chore: Chore): Promise<void> {
    this.wantedOn.delete(chore);
    await this.personOf(chore.owner).turnOff(chore);
    this.lulls.push({ chore, from: this.world.clock.now(), until: Number.POSITIVE_INFINITY });
  }

  private turnOn(chore: Chore): Promise<void> {
    this.wantedOn.add(chore);
    return this.attempt(async () => {
      if (!this.wantedOn.has(chore)) return true;
      const reply = this.host.isUp ? await this.personOf(chore.owner).turnOn(chore) : undefined;
      if (reply?.status !== 200) return false;
      if (reply.body.webhook) this.webhooks.set(chore, reply.body.webhook);
      for (const lull of this.openLulls()) if (lull.chore === chore) lull.until = this.world.clock.now();
      return true;
    });
  }

  private async restore(backedUpAt: number): Promise<void> {
    const from = this.world.clock.now();
    for (const person of this.people) await person.openQuestions();
    await this.host.restore();
    for (const person of this.people) await person.signIn();
    for (const chore of this.script.chores) {
      this.lulls.push({ chore, from, until: Number.POSITIVE_INFINITY, backedUpAt });
      await this.turnOn(chore);
    }
  }

  private openLulls(): Lull[] {
    return this.lulls.filter(({ until }) => until === Number.POSITIVE_INFINITY);
  }

  private personOf(member: Member): Person {
    return this.people.find(({ seat }) => seat.member === member) as Person;
  }
}
