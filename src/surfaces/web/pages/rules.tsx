import { viewOffers, viewRules } from "../../../assistant/rules/views.js";
import { BlockView } from "../card.js";
import { page } from "../page.js";
import { Empty, Live, PageHead, Pager, Panel } from "../parts.js";
import { PATHS } from "../paths.js";

export const rulePages = [
  page(PATHS.rules, async ({ context, caller, query }) => {
    const cursor = query("cursor");
    const { summary, blocks } = await viewRules(context, caller, cursor);
    const rules = blocks.slice(1);
    const offers = cursor ? [] : await viewOffers(context, caller);
    const body = (
      <>
        <PageHead
          title="Rules"
          lead="What your answers have taught, and what you always allow. Remove one, and Errand asks again."
        />
        <Live id="offers">
          {offers.map((offer) => (
            <Panel title="Suggested">
              {offer.blocks.map((block) => (
                <BlockView block={block} />
              ))}
            </Panel>
          ))}
        </Live>
        {rules.length === 0 ? (
          <Panel>
            <Empty title={summary} />
          </Panel>
        ) : (
          <Panel title={summary}>
            <div class="rows beside">
              {rules.map((block) => (
                <BlockView block={block} />
              ))}
            </div>
          </Panel>
        )}
        <Pager path={PATHS.rules} cursor={cursor} next={null} />
      </>
    );
    return { title: "Rules", section: "rules", body };
  }),
];
