import type { Model } from "../../model/model.js";
import { builtInIntegration, type Integration } from "../../workflow/catalog/index.js";
import { decide } from "./decide.js";
import { extract } from "./extract.js";
import { prompt } from "./prompt.js";
import { recap } from "./recap.js";
import { summarize } from "./summarize.js";

export function aiIntegration({ model }: { model: Model | undefined }): Integration {
  const hasModel = model !== undefined;
  const actions = [summarize(hasModel), recap(hasModel), extract, decide, prompt];
  return builtInIntegration({ name: "ai", title: "AI", usesModel: true, actions }, model);
}
