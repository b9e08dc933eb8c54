import fc from "fast-check";
import { expect, test } from "vitest";
import { asText, type Json } from "../../src/common/json.js";
import { pathsIn, readPath, resolveValue } from "../../src/workflow/values/values.js";

const seeded = { seed: 11, numRuns: 300 };
const json = fc.jsonValue({ maxDepth: 3 }) as fc.Arbitrary<Json>;
const keys = fc.array(fc.stringMatching(/^[a-z_][\w-]{0,8}$/), { maxLength: 5 });
const only = (value: Json) => (name: string) => (name === "step" ? value : undefined);

test("a reference and a template read whatever lies at their path", () => {
  fc.assert(
    fc.property(keys, json, (names, value) => {
      const roots = only(names.reduceRight<Json>((inner, name) => ({ [name]: inner }), value));
      const path = ["step", ...names].join(".");
      expect(resolveValue({ $ref: path }, roots)).toEqual(value);
      expect(resolveValue({ $template: `<{{ ${path} }}>` }, roots)).toBe(`<${asText(value)}>`);
      expect(pathsIn([{ a: { $template: `{{ ${path} }}` } }, { $ref: path }])).toEqual([path, path]);
    }),
    seeded,
  );
});

test("both ways of writing a position read the same entry", () => {
  fc.assert(
    fc.property(fc.array(json), fc.nat(12), (list, at) => {
      for (const path of [`step[${at}]`, `step.${at}`]) expect(readPath(path, only(list))).toBe(list[at]);
    }),
    seeded,
  );
});

test("a name in quotes may hold dots and brackets", () => {
  const roots = only({ "No. of seats": [{ "Size [EU]": 42 }] });
  for (const path of [`step["No. of seats"][0]["Size [EU]"]`, `step.['No. of seats'].0['Size [EU]']`]) {
    expect(resolveValue({ $template: `{{${path}}}` }, roots)).toBe("42");
  }
});

test("a default stands in for null and absence only", () => {
  fc.assert(
    fc.property(json, (value) => {
      expect(resolveValue({ $ref: "step", default: "none" }, only(value))).toEqual(value ?? "none");
      expect(resolveValue({ $ref: "other", default: "none" }, only(value))).toBe("none");
    }),
    seeded,
  );
});

test.each<Json>(["{{step}}", "$& $1", { $ref: "other" }, { $template: "{{other}}" }])(
  "%j in data stays data",
  (value) => {
    expect(resolveValue([{ $ref: "step" }, { $template: "{{step}}" }], only(value))).toEqual([value, asText(value)]);
  },
);

test.each(["constructor", "__proto__", "toString"])("%s is not a field", (name) => {
  expect(() => resolveValue({ $ref: `step.${name}` }, only({}))).toThrow("There is no value");
});
