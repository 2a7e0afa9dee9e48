import type { Range } from "../../text/range";
import { withoutAsides } from "./framing";
import { type Group, gathered, itemsInLine, itemsWithin } from "./group";
import { type Entry, ranks } from "./outline";
import { separated, withoutFraming } from "./passages";
import type { Answer } from "./reading";
import { fieldName, findSeries, type Item, type Member, type Series } from "./series";
import { isRefrain, verseBlocks } from "./shaped-readings";

const deepest = 3;

/** The ways in which headings, titles, list items and lead-in lines divide an answer, outermost first. */
export function outlineGroups(answer: Answer): Group[][] {
  const { document, options } = answer;
  const entries = withoutAsides(answer.entries, options.group);
  const whole = (block: Item): Group => ({
    ...block,
    items: itemsWithin(document.text, block.range, options),
  });
  const verses = (): Group[] =>
    verseBlocks(answer.entries)
      .filter((block) => !isRefrain(block))
      .map(whole);
  const isVerse = options.unit === "lines";
  if (isVerse && /^(?:stanza|verse|quatrain|couplet)/i.test(options.group ?? "")) return [verses()];
  const ruled = withoutFraming(separated(entries, document.text, options.separator));
  return [
    ...levels([entries], answer, 1),
    underLeadIns(entries, answer),
    ruled.map(whole),
    isVerse ? verses() : [],
  ];
}

/** The longest series in each of `bodies` as one level of groups, then the levels under it. */
function levels(bodies: Entry[][], answer: Answer, depth: number): Group[][] {
  const members = bodies.flatMap((body) => {
    const series = withLastOptions(findSeries(body).filter(({ first }) => first.kind !== "row"));
    // One list after another is divided by what stands between them, and not by its own items.
    const titled = series.filter(({ first }) => first.rank <= ranks.leadIn);
    return (titled.length > 0 || series.length > 1 ? titled : series).flatMap(({ members }) => members);
  });
  if (members.length === 0) return [];
  const inner = members.map(({ body }) => body);
  return [groupsOf(members, answer), ...(depth < deepest ? levels(inner, answer, depth + 1) : [])];
}

/** Options "A)" to "D)" that are not indented belong to their question, which only a next question shows. */
function withLastOptions(series: Series[]): Series[] {
  const [questions, options, other] = series;
  const last = questions?.members.at(-1);
  const end = options?.members.at(-1)?.range[1];
  if (!questions || !last || !end || other || questions.members[0]?.body[0]?.style !== options.first.style)
    return series;
  const whole: Member = { ...last, range: [last.range[0], end], body: [options.first] };
  return [{ ...questions, members: [...questions.members.slice(0, -1), whole] }];
}

function groupsOf(members: Member[], { document: { text }, options }: Answer): Group[] {
  const named = members.map((item) => ({ name: fieldName(item.text) ?? "", item }));
  const isFlat = named.every(({ name, item }) => name !== "" && item.body.length === 0);
  const byName = isFlat ? gathered(named) : null;
  // Three lines of "Name: a, b, c" may as well be the three items.
  if (
    isFlat &&
    !byName &&
    !options.groupNames &&
    !options.groupCount &&
    options.min === options.max &&
    members.length === options.max
  )
    return [];
  return (
    byName ??
    members.map(({ text: title, range, body }) => {
      const lineEnd = range[0] + text.slice(...range).search(/[\r\n]|$/);
      const isInline = lineEnd === range[1] && /[:：]./.test(title);
      const under = lineEnd < range[1] ? itemsWithin(text, [lineEnd, range[1]], options) : null;
      // A lone remark under a title describes it. It is not a list of one.
      const isRemark = under?.length === 1 && body.every(({ kind }) => kind === "prose");
      const items = isInline ? itemsInLine(text, range, options) : isRemark ? null : under;
      return { text: isInline ? title.replace(/[:：].*/, "") : title, range, items };
    })
  );
}

/** Lists that each follow a line of their own: "In Rome, try these:" */
function underLeadIns(entries: Entry[], { document, options }: Answer): Group[] {
  const isListed = ({ rank }: Entry): boolean => rank >= ranks.numbered && rank !== ranks.leaf;
  const lists: { lead: Entry; range: Range }[] = [];
  for (const [index, entry] of entries.entries()) {
    const previous = entries[index - 1];
    if (!previous || !isListed(entry)) continue;
    const open = lists.at(-1);
    if (!isListed(previous)) lists.push({ lead: previous, range: [previous.range[1], entry.range[1]] });
    else if (open) open.range[1] = entry.range[1];
  }
  // A list that prose merely interrupts has lead-ins that neither name nor announce anything.
  if (lists.some(({ lead }) => lead.kind === "rule" || /[.!?。]$/.test(lead.text)) && !options.groupNames)
    return [];
  return lists.map(({ lead, range }) => ({
    text: lead.text,
    range: [lead.range[0], range[1]],
    items: itemsWithin(document.text, range, options),
  }));
}
