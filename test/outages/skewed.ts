import { MINUTE } from "../../src/common/duration.js";
import { startFakeGoogle } from "../fakes/google/index.js";
import { startFakeLinear } from "../fakes/linear.js";
import { createClock, startErrand, using } from "../support/harness.js";
import { ref, ticket } from "../support/steps.js";
import { live } from "./setup.js";

/** Only Errand's own clock goes wrong. With `steady`, it can also tell how much time has really passed. */
export async function startSkewed({ steady = false, env = {}, skew: atStart = 0 } = {}) {
  const world = createClock();
  let skew = atStart;
  const google = await using(startFakeGoogle({ now: world.now }));
  const linear = await using(startFakeLinear());
  const errand = await startErrand({
    clock: { ...world, now: () => world.now() + skew },
    env: { ...google.env(), LINEAR_API_KEY: linear.apiKey, LINEAR_API_URL: linear.url, ...env },
    overrides: () => (steady ? { steady: world.now } : {}),
  });
  await errand.drain();
  const setSkew = (ms: number) => {
    skew = ms;
  };
  return {
    errand,
    world,
    google,
    linear,
    setSkew,
    filed: () => linear.issues.map(({ title }) => title),
    watch: (source: string, params = {}) =>
      errand.install({
        trigger: { type: "event", source, params },
        steps: [ticket("t", ref("trigger.payload.title"))],
      }),
    /** The clock is wrong by this much for two minutes. */
    async blip(ms: number, meanwhile: () => unknown = () => {}) {
      setSkew(ms);
      await errand.drain();
      await meanwhile();
      await live(errand, 2 * MINUTE, MINUTE);
      setSkew(0);
      await errand.drain();
    },
  };
}
