import type { FakeMessage } from "../fakes/slack.js";
import { startOffice } from "../support/office.js";
import { is } from "../support/steps.js";

export const NEWS = {
  from: "Acme Café <news@acme.example>",
  subject: "Winter sale",
  text: "New arrivals are in.",
  headers: { "List-Id": "<news.acme.example>" },
};

export function triage(rules: object[] = []) {
  return {
    mcp_tools: ["gmail", "linear"],
    steps: [
      { id: "mail", action: "gmail.search_threads", params: { query: "in:inbox", max_results: 200 } },
      {
        id: "sort",
        action: "llm_classify",
        input_from: "mail",
        categories: [{ name: "boss", when: is("item.sender", "eq", "boss@corp.example") }, "newsletter", "ambiguous"],
      },
      { id: "act", rules: [{ category: "newsletter", action: "gmail.archive", auto: true }, ...rules] },
      {
        id: "ask",
        action: "interrupt",
        category: "ambiguous",
        options: ["archive", "file_ticket", "draft_reply", "skip"],
      },
    ],
    completion: { notify: "slack" },
    memory: { learn_from_decisions: true, preference_key: "triage" },
  };
}

export async function startTriage(rules: object[] = []) {
  const office = await startOffice();
  const { errand, slack, ana } = office;
  await office.command("help");
  await errand.install(triage(rules));
  return {
    ...office,
    async press(message: FakeMessage, label: string, nth = 0) {
      await office.click(message, label, { nth });
      return office.lastPrivate(ana);
    },
    async details() {
      await office.click(
        slack.messages(ana).findLast(({ labels }) => labels.includes("Details")) as FakeMessage,
        "Details",
      );
      return office.lastPrivate(ana);
    },
    items: async (q = "") => (await errand.get(`/api/items?q=${encodeURIComponent(q)}`)).items,
  };
}
