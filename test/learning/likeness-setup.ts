import { seeded } from "../../bench/learning/stream.js";

const WORDS = {
  pitch: "discount offer leads growth demo webinar pricing exclusive boost revenue".split(" "),
  work: "agenda review deploy draft meeting roadmap budget notes sprint design".split(" "),
};

/** Notes of two sorts, each from a sender and a domain that nobody has seen before. */
export function writer(seed = 7) {
  const random = seeded(seed);
  let made = 0;
  const some = (sort: keyof typeof WORDS, amount: number) =>
    Array.from({ length: amount }, () => WORDS[sort][Math.floor(random() * 10)]).join(" ");
  return (sort: keyof typeof WORDS) => ({
    sender: `p${made}@firm${made++}.example`,
    title: some(sort, 3),
    text: some(sort, 25),
  });
}
