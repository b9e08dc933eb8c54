import type { z } from "zod";
import { asText } from "../../common/json.js";
import * as form from "./form.js";

const DIGITS = /^(\d+|\d{1,3}(,\d{3})+|\d*\.\d+)$/;

/** A setting that is a number and never a reference. Its range comes from its schema. */
export function numberField(schema: z.ZodNumber, labels: form.Labels): form.Members[string] {
  const range = `from ${schema.minValue} to ${schema.maxValue?.toLocaleString("en")}`;
  const wanted = `${schema.safeParse(0.5).success ? "number" : "whole number"} ${range}`;
  const hint = [`A ${wanted}.`, labels.hint].filter(Boolean).join(" ");
  return (name, old) =>
    form.refined(form.field(name, old, { ...labels, hint, kind: "plain" }), (typed, entry) => {
      if (typed === undefined) return undefined;
      const number = DIGITS.test(asText(typed)) ? Number(asText(typed).replaceAll(",", "")) : undefined;
      if (number !== undefined && schema.safeParse(number).success) return number;
      form.refuse(entry, name, `Write a ${wanted}.`);
      return typed;
    });
}
