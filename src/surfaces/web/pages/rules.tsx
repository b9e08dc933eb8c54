import type { JSX } from "hono/jsx/jsx-runtime";
import type { Card } from "../../../assistant/messages/card.js";
import { viewOffers, viewRules, viewWords } from "../../../assistant/rules/views.js";
import { count, quote } from "../../../common/words.js";
import { BlockView } from "../card.js";
import { Submit, TextField } from "../forms.js";
import { page } from "../page.js";
import { Empty, PageHead, Pager, Panel } from "../parts.js";
import { PATHS } from "../paths.js";

function Offers({ items, total }: { items: Card[]; total: number }): JSX.Element | null {
  if (items.length === 0) return null;
  const shown = total > items.length && <span class="note">{`The newest ${items.length}`}</span>;
  return (
    <Panel title={count(total, "suggestion")} aside={shown}>
      <div class="rows">
        {items.map(({ summary, blocks }) => (
          <article class="card beside" aria-label={summary}>
            {blocks.map((block) => (
              <BlockView block={block} />
            ))}
          </article>
        ))}
      </div>
    </Panel>
  );
}

function NoRules({ q }: { q: string }): JSX.Element {
  return q ? (
    <Empty title={`No rule matches ${quote(q)}`}>
      <a href={PATHS.rules}>Show them all</a>
    </Empty>
  ) : (
    <Empty title="You have no rules yet. I learn them from your answers." />
  );
}

export const rulePages = [
  page(PATHS.rules, async ({ context, caller, query }) => {
    const [q, cursor] = [query("q").trim(), query("cursor")];
    const { items, total, nextCursor } = await viewRules(context, caller, { q, cursor });
    const offers = !q && !cursor && (await viewOffers(context, caller));
    const [words] = q || cursor ? [] : await viewWords(context, caller);
    const body = (
      <>
        <PageHead
          title="Rules"
          lead="What your answers have taught, and what you always allow. Forget one, and Errand asks again."
        />
        {offers && <Offers {...offers} />}
        {(q || total > 0) && (
          <search>
            <form method="get" action={PATHS.rules} class="toolbar">
              <TextField
                type="search"
                name="q"
                label="Find a rule"
                value={q}
                placeholder="Sender, action or workflow"
              />
              <Submit>Search</Submit>
            </form>
          </search>
        )}
        {total === 0 ? (
          <Panel>
            <NoRules q={q} />
          </Panel>
        ) : (
          <Panel
            title={q ? `${count(total, "rule")} found.` : `You have ${count(total, "rule")}.`}
            aside={q && <a href={PATHS.rules}>Show them all</a>}
          >
            <div class="rows beside">
              {items.map((block) => (
                <BlockView block={block} />
              ))}
            </div>
          </Panel>
        )}
        <Pager path={PATHS.rules} query={{ q }} cursor={cursor} next={nextCursor} />
        {words && (
          <Panel>
            <div class="rows beside">
              <BlockView block={words} />
            </div>
          </Panel>
        )}
      </>
    );
    return { title: "Rules", section: "rules", body };
  }),
];
