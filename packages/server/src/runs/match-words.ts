import { Prisma } from "@crosscheck/db/database";

const { sql } = Prisma;

/** Words, and what stands in double quotes as one. */
export function wordsOf(text: string): string[] {
  return [...new Set([...text.matchAll(/"([^"]+)"(?!\S)|\S+/g)].map(([word, quoted]) => quoted ?? word))];
}

/** Each letter with a case outside ASCII doubles the spellings. */
const casedLetter = /(?!\p{ASCII})\p{LC}/gu;
const mostCased = 4;

/** Whether the trigram indexes cannot narrow it down. */
function isShort(word: string): boolean {
  return !/[\p{L}\p{N}]{3}/u.test(word) && (word.match(casedLetter)?.length ?? 0) <= mostCased;
}

/** Whether each word is in the text, in any case. */
export function hasWords(text: string, words: string[]): Prisma.Sql {
  return allOf(words.map((word) => sql`(${Prisma.raw(text)}) ${likeOf(word)}`));
}

/** What the short words imply of `letter_pairs(text)`. It is slow to work out for a row, so it needs that index. */
export function hasLetters(text: string, words: string[]): Prisma.Sql {
  const pairs = (spelling: string): Prisma.Sql =>
    sql`letter_pairs(${Prisma.raw(text)}) @> letter_pairs(${spelling})`;
  // A long word narrows it down further, and its rows are checked again, which would work out their pairs.
  const parts = words.every(isShort) ? words.flatMap((word) => word.split(" ")).filter(Boolean) : [];
  return allOf(parts.map((part) => anyOf(spellingsOf(part).map(pairs))));
}

const anyOf = (tests: Prisma.Sql[]): Prisma.Sql => Prisma.join(tests, " OR ", "(", ")");
const allOf = (tests: Prisma.Sql[]): Prisma.Sql => Prisma.join([sql`true`, ...tests], " AND ", "(", ")");

function likeOf(word: string): Prisma.Sql {
  // "C" folds the case of ASCII alone, as `letter_pairs` does.
  return isShort(word)
    ? sql`COLLATE "C" ILIKE ANY(${spellingsOf(word).map(anywhere)}::text[])`
    : sql`ILIKE ${anywhere(word)}`;
}

/** The text with each letter outside ASCII in either case. */
function spellingsOf(text: string): string[] {
  return [...text].reduce(
    (starts, letter) => {
      const cases = letter.match(casedLetter) ? [letter.toLowerCase(), letter.toUpperCase()] : [];
      // The capital of ß is SS, which is another text.
      const forms = new Set([letter, ...cases.filter((form) => form.length === letter.length)]);
      return starts.flatMap((start) => [...forms].map((form) => start + form));
    },
    [""],
  );
}

/** A pattern for LIKE in which the text's own wildcards mean nothing. */
function anywhere(text: string): string {
  return `%${text.replace(/[\\%_]/g, "\\$&")}%`;
}
