import type { JSX } from "hono/jsx/jsx-runtime";
import { cautionFor } from "../../../assistant/conversation/cautions.js";
import type { TranscriptEntry } from "../../../assistant/conversation/console/chat.js";
import { pressChatButton, sayInChat, showTranscript } from "../../../assistant/conversation/console/operations.js";
import { perform } from "../../../assistant/operation.js";
import type { TemplateOffer } from "../../../assistant/workflows/readiness/template-offers.js";
import { viewTemplates } from "../../../assistant/workflows/views.js";
import { listOf } from "../../../common/words.js";
import { CardView } from "../card.js";
import { PostForm, Submit, TextField } from "../forms.js";
import { Replies } from "../layout.js";
import { page, post } from "../page.js";
import { usePageState } from "../page-state.js";
import { Badge, Live, PageHead, Tabs } from "../parts.js";
import { PATHS, withQuery } from "../paths.js";
import { pressIn } from "./presses.js";

const PRESS = `${PATHS.chat}/press`;
const GALLERY = `${PATHS.chat}/templates`;
const LATEST = `${PATHS.chat}#latest`;
const FIRST_SHOWN = 6;

function Gallery({ offers }: { offers: TemplateOffer[] }): JSX.Element {
  return (
    <div class="gallery">
      {offers.map(({ title, description, example, missing }) => (
        <a class="panel" href={`${withQuery(PATHS.chat, { say: example })}#composer`}>
          <strong>{title}</strong>
          <span class="note">{description}</span>
          {missing.length > 0 ? <Badge>Needs {listOf(missing)}</Badge> : <Badge tone="good">Ready to use</Badge>}
        </a>
      ))}
    </div>
  );
}

function Head({ gallery = false }: { gallery?: boolean }): JSX.Element {
  const tabs = [
    { href: LATEST, label: "Conversation", current: !gallery },
    { href: GALLERY, label: "Templates", current: gallery },
  ];
  return (
    <>
      <PageHead title="Chat" lead="Describe a recurring chore. You read what it will do before anything runs." />
      <Tabs tabs={tabs} />
    </>
  );
}

function Transcript({ entries }: { entries: TranscriptEntry[] }): JSX.Element {
  const shown = new Set(entries.map(({ id }) => id));
  const newest = usePageState().news.unread.find(({ id }) => shown.has(id));
  return (
    <Live id="transcript">
      {entries.map(({ id, said, cards }, index) => (
        <div class="stack" data-key={id} id={index === entries.length - 1 ? "latest" : undefined}>
          {said && (
            <p class="line said">
              <span class="unseen">You said: </span>
              {said}
            </p>
          )}
          {cards.map((card) => (
            <article class="panel reply" aria-label={`Errand: ${card.summary}`}>
              <CardView card={card} action={PRESS} />
            </article>
          ))}
        </div>
      ))}
      {newest && (
        <PostForm action={PATHS.news} hidden={{ up_to: newest.id }} id="mark-read">
          <Submit look="quiet">Mark as read</Submit>
        </PostForm>
      )}
    </Live>
  );
}

export const chatPages = [
  page(PATHS.chat, async ({ context, caller, query }) => {
    const entries = await perform(showTranscript, context, caller, {});
    const offers = entries.length === 0 ? await viewTemplates(context, caller) : [];
    const body = (
      <>
        <Head />
        {offers.length > 0 && (
          <>
            <h2>Write your own below, or start from one of these</h2>
            <Gallery offers={offers.slice(0, FIRST_SHOWN)} />
          </>
        )}
        <Transcript entries={entries} />
        <Replies action={PRESS} />
        <PostForm action={PATHS.chat} id="composer">
          <TextField
            name="message"
            label="Message"
            rows={2}
            value={query("say")}
            required
            placeholder="Describe a chore, ask for a change, or say “help”"
          />
          <Submit look="primary">Send</Submit>
        </PostForm>
      </>
    );
    return { title: "Chat", section: "chat", styles: ["chat.css"], body };
  }),
  page(GALLERY, async ({ context, caller }) => {
    const body = (
      <>
        <Head gallery />
        <p class="muted">Pick one to get a sentence that you can change before you send it.</p>
        <Gallery offers={await viewTemplates(context, caller)} />
      </>
    );
    return { title: "Templates", section: "chat", styles: ["chat.css"], body };
  }),
  post(PATHS.chat, async ({ context, caller, field }) => {
    return {
      redirect: LATEST,
      ...(await perform(sayInChat, context, caller, { message: field("message") })),
    };
  }),
  post(PRESS, async (request) => {
    const press = pressIn(request);
    const caution = !request.confirmed && (await cautionFor(request.context, request.caller, press));
    if (caution) return caution;
    const { inPlace, ...replies } = await perform(pressChatButton, request.context, request.caller, { press });
    return { redirect: inPlace ? PATHS.chat : LATEST, ...replies };
  }),
];
