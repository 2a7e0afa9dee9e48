import type { Range } from "../../text/range";
import { onlyFence } from "./data-readings";
import { mentions } from "./framing";
import type { Group } from "./group";
import { isJson, keyed, membersOf } from "./json-members";
import type { Answer } from "./reading";

const deepest = 3;

/** The keys or records of a JSON answer, each with the array that it holds. Null for any other answer. */
export function jsonGroups({ document, options: { noun } }: Answer): Group[] | null {
  const { text } = document;
  const [from, to] = onlyFence(document)?.content ?? [0, text.length];
  const source = text.slice(from, to);
  if (!/^[[{]/.test(source.trimStart()) || !isJson(source)) return null;
  const opens = (member: Range, marks: string): boolean =>
    marks.includes(text.charAt(keyed(text, member).start));
  const inside = (member: Range): Range[] => membersOf(text, keyed(text, member).start);

  let members = membersOf(text, from + source.search(/[[{]/));
  // {"title": "…", "cities": […]} only wraps the groups.
  for (let depth = 0; depth < deepest; depth++) {
    const [only, second] = members.filter((member) => opens(member, "[{"));
    if (!only || second || !inside(only).some((member) => opens(member, "[{"))) break;
    members = inside(only);
  }
  return members
    .filter((member) => opens(member, "[{"))
    .map((range) => {
      const fields = opens(range, "{") ? inside(range) : [];
      const arrays = opens(range, "[") ? [range] : fields.filter((field) => opens(field, "["));
      const named = arrays.find((array) => mentions(keyed(text, array).key.replaceAll("_", " "), noun));
      const list = named ?? (arrays.length === 1 ? arrays[0] : undefined);
      const label = fields.find((field) => opens(field, '"'));
      const name = keyed(text, range).key || (label ? text.slice(keyed(text, label).start, label[1]) : "");
      const items = list ? inside(list).map((item) => ({ text: text.slice(...item), range: item })) : null;
      return { text: name.slice(0, 300).replace(/^"|"\s*:?\s*$/g, ""), range, items };
    });
}
