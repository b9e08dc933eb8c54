const LETTERS = [..."abcdefghijklmnopqrstuvwxyz"];
const SPELLINGS = [...LETTERS, ...LETTERS.flatMap((first) => LETTERS.map((second) => first + second))];

/** Holds at most Unicode's Latin letters. */
const spelled = new Map<string, string>();
let collator: Intl.Collator | undefined;

/** A stroke or a ligature is part of its letter, so only collation knows that ł is an l, and æ an a and an e. */
function plainSpelling(letter: string): string {
  let spelling = spelled.get(letter);
  if (spelling === undefined) {
    collator ??= new Intl.Collator("en", { sensitivity: "base" });
    const { compare } = collator;
    // The dotless ı is a letter of its own, but its capital is I.
    spelling = SPELLINGS.find((plain) => compare(plain, letter.toUpperCase()) === 0) ?? letter;
    spelled.set(letter, spelling);
  }
  return spelling;
}

/** Without case, accents, strokes or apostrophes. Databases differ on those, so it is done here. */
export function searchable(text: string): string {
  return text
    .normalize("NFKD")
    .replace(/[\p{M}'’]/gu, "")
    .toLowerCase()
    .replace(/(?![a-z])\p{Script=Latin}/gu, plainSpelling);
}
