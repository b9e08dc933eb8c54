import { eq } from "drizzle-orm";
import { expect, test } from "vitest";
import { searchable } from "../../src/common/searchable.js";
import { respellSearchWords } from "../../src/store/runs/search-words.js";
import { NEWS, startTriage } from "../explaining/setup.js";

test.each([
  ["Łukasz Wałęsa", "lukasz walesa"],
  ["Søren Kjær", "soren kjaer"],
  ["Đorđević", "dordevic"],
  ["Straße STRAẞE", "strasse strasse"],
  ["Yıldız İpek", "yildiz ipek"],
  ["Cœur d’Ħal", "coeur dhal"],
  ["Москва 東京 50%", "москва 東京 50%"],
])("%s is searched as %s", (text, plain) => expect(searchable(text)).toBe(plain));

test("an item is found with or without its strokes, also among many that were stored with them", async () => {
  const { errand, mailbox, items } = await startTriage();
  mailbox.deliver({ ...NEWS, from: "Łukasz <news@acme.example>" });
  await errand.run();
  expect([await items("lukasz"), await items("ŁUKASZ")]).toMatchObject([[{}], [{}]]);

  const { store } = errand.app;
  await store.tx(async ({ db, tables: { outcomes, meta } }) => {
    const [stored] = await db.select().from(outcomes);
    if (!stored) throw new Error("No item was stored.");
    for (let copy = 0; copy < 600; copy++)
      await db.insert(outcomes).values({ ...stored, id: `${stored.id}${copy}`, path: `${copy}`, words: "søren" });
    await db.delete(meta).where(eq(meta.name, "search_words"));
  });
  while (await store.tx(respellSearchWords));
  expect((await errand.get("/api/items?q=Søren")).total).toBe(600);
});
