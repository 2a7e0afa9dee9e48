import type { Range } from "../text/range";

/**
 * Where a text says `@Name` of one of the people, in any letter case. The longest name that fits wins, and a
 * first name will do where only one person has it.
 */
export function findMentions<Person extends { name: string }>(
  text: string,
  people: Person[],
): { people: Person[]; range: Range }[] {
  const mentions: { people: Person[]; range: Range }[] = [];
  const firsts = people.map(({ name }) => name.replace(/ .*/s, "").toLowerCase());
  const names = people.flatMap((person, at) => {
    const unique = firsts.filter((first) => first === firsts[at]).length === 1;
    const first = unique ? person.name.replace(/ .*/s, "") : person.name;
    return [...new Set([person.name, first])].map((name) => ({ name, person }));
  });
  // An @ inside a word belongs to an email address.
  for (const { index } of text.matchAll(/(?<![\p{L}\p{N}])@/gu)) {
    if (index < (mentions.at(-1)?.range[1] ?? 0)) continue;
    const fitting = names.filter(({ name }) => {
      const end = index + 1 + name.length;
      return (
        text.slice(index + 1, end).toLowerCase() === name.toLowerCase() &&
        !/[\p{L}\p{N}]/u.test(text.charAt(end))
      );
    });
    const longest = Math.max(0, ...fitting.map(({ name }) => name.length));
    if (longest > 0)
      mentions.push({
        people: fitting.filter(({ name }) => name.length === longest).map(({ person }) => person),
        range: [index, index + 1 + longest],
      });
  }
  return mentions;
}
