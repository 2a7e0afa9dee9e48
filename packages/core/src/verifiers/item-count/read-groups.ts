import { oneOf, phrase } from "../../text/word-list";
import type { TaskText } from "../../wording/task-text";
import { singular } from "./counted-noun";
import { type CountMention, isEntryNoun, type Role } from "./demand-role";
import { type Groups, nameGroups } from "./name-groups";

/** The demand just before this one, and the words between the two. */
interface Parent {
  noun: string;
  link: string;
  groups?: Groups;
}

/** A mention without the words that say "for each", which its range has taken in. */
interface Reading {
  mention: CountMention;
  groups?: Groups;
  /** Set when the wording itself makes the demand. */
  role?: Role;
}

/** "Each section should have ", "For each city, list ", "Keep each to " */
const distributes = phrase`(?:^|\b(?:for|in|under|with|and|where|that|sure|give|keep|limit|make|describe|explain) |, )(?:each|every)\b(?! (?:\w+ )?separated)`;
/** " for each city", " per slide" */
export const distributed: RegExp = phrase`^(?:(?: [\w-]+){0,3}?|,? and \w+(?: \w+){1,2}) (?:(?:for|in|under|of|from|on|about|to) (?:each|every(?! ?day))|per|apiece|a (?:day|week))\b|^ each ?(?:[.,;)]|(?:for|about|on)\b|$)`;

/** The forms of those two that are read. The others make no demand. */
const eachAfter = phrase`^(?:(?: (?!(?:with|and|an?|plus|including)\b)[a-z-]+){0,3}?| and \w+(?: \w+){1,2}) (?:for|in|under|of|from|on|about) each\b`;
const perAfter = phrase`^(?: and \w+ \w+)? per(?= (?!${oneOf("capita, cent, the, your, my, usual, second, minute, hour")}\b))`;
const bareEach = /^ (?:each(?: for)?|apiece)\b/i;
const orders = oneOf(
  "list, name, give, write, suggest, recommend, provide, include, add, generate, create, share",
);
const eachBefore = phrase`\b(?<each>(?:for|under) each)\b(?<groups>[^.]{0,160}?)[,:]? (?<order>(?:please )?${orders}(?: me| us)? )$`;
const eachHas = phrase`\b(?<each>each|every)(?<groups> [a-z]+)? (?:should|must|has to|needs to) (?:have|contain|include|be|consist of) $`;
/** Between "4 stanzas" and "4 lines" */
const holds = /^(?: (?:of|with)|,? \(|,) ?$/i;
const eachHolds = /^,? (?:and )?each (?:one )?(?:of|with|having|containing|has) $/i;
/** In "5 fruits with a recipe for each" the five are the groups. */
const ownsGroups = /^ (?:(?:with|and|including) an?|with)\b/i;

/** Reads whether a count is for each of several things. Null when it is, in a form that is not understood. */
export function readGroups(task: TaskText, mention: CountMention, parent?: Parent): Reading | null {
  const { before, noun, rest, range } = mention;
  const isBefore = distributes.test(before);
  const isAfter = distributed.test(rest) && !ownsGroups.test(rest);
  if (!isBefore && !isAfter) return { mention };
  if (noun.unit === "columns") return null;
  // "For each language, list 3 pros and 2 cons"
  if (parent?.groups && !isAfter && /^,? and $|^, $/.test(parent.link))
    return { mention, groups: parent.groups };
  const bare = bareEach.exec(rest)?.[0] ?? "";
  if (parent && (bare ? holds : eachHolds).test(parent.link)) {
    const start = bare ? range[0] : range[0] - parent.link.length + parent.link.search(/each/i);
    const groups: Groups = { each: true, group: singular(parent.noun) };
    return isEntry(mention)
      ? { mention: { ...mention, range: [start, range[1] + bare.length] }, groups, role: "whole" }
      : null;
  }
  if (isBefore) return isAfter ? null : readBefore(task, mention);
  const words = (eachAfter.exec(rest) ?? perAfter.exec(rest))?.[0] ?? bare;
  const from = range[1] + words.length;
  const named =
    words && task.instructions.startsWith(words, range[1]) ? nameGroups(task, range[0], from) : null;
  // In "3 fruits and 2 recipes for each" only the recipes may be for each.
  if (!named || (words.startsWith(" and") && named.end === from)) return null;
  return {
    mention: { ...mention, rest: "", range: named.isOpen ? range : [range[0], named.end] },
    groups: named.groups,
  };
}

function readBefore(task: TaskText, mention: CountMention): Reading | null {
  const lead = eachBefore.exec(mention.before) ?? (isEntry(mention) ? eachHas.exec(mention.before) : null);
  const start = mention.range[0] - (lead?.[0].length ?? 0);
  if (!lead || !task.instructions.startsWith(lead[0], start)) return null;
  const { each = "", groups: words = "", order = "include " } = lead.groups ?? {};
  const limit = start + each.length + words.length;
  const named = nameGroups(task, start, start + each.length, limit);
  // The words left between the groups and the order may ask for something else.
  if (!named || /\d|,| and /.test(task.text.slice(named.end, limit)) || limit - named.end > 30) return null;
  const role = mention.noun.unit === "items" ? undefined : "whole";
  return {
    mention: { ...mention, before: order, range: named.isOpen ? mention.range : [start, mention.range[1]] },
    groups: named.groups,
    role,
  };
}

/** "4 options each" are entries of the answer, and "10 reps each" are not. */
function isEntry({ noun }: CountMention): boolean {
  return noun.unit !== "items" || isEntryNoun(noun.word);
}
