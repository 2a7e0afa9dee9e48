import { excerpt } from "../../text/format";
import { oneOf, phrase } from "../../text/word-list";
import { type Comparison, standsAlone } from "./comparison";
import { findLabels, type Mention } from "./find-labels";
import { type Label, labelKey } from "./known-labels";
import { corrects, statementRanges } from "./statements";

const fillers = String.raw`(?:(?:an?|the|option|choice|letter|very|quite|rather|most|overall|indeed|therefore|still|\w+ly) ){0,3}[([]?$`;
const subject = oneOf(
  "answer, label, sentiment, category, class, classification, verdict, choice, option, intent, result, decision",
);
/** "The answer is", "Sentiment:", "I would classify it as" */
const announces = phrase`(?:\b${subject}(?: (?:of|for|to|in) [\w ]{1,30}?| here)?(?: is:?| would be| ?[:=–—-]) ?|\b(?:classif|categori[sz]|label|rate)\w*(?: [\w ]{1,30})? as:? |\\boxed\{(?:\\text\{)?|^#### )${fillers}`;
const endorses = phrase`^\)? is (?:the )?(?:correct|right|best|answer)\b`;
/** "It is", "This goes to", "written by" */
const states = phrase`(?:\b${oneOf("is, are, was, were, be, seems?, sounds?, as, to, under, by, in, say, choose, pick, go with, expresses, conveys, has, called, so, but, ist, es, est")}|'s|:|^\W{0,4}(?:overall,)?) ?${fillers}`;
const concedes = phrase`\b${oneOf("although, though, while, despite, even if, if, whether, at first, initially, (?:some|many|one|you) (?:people )?(?:might |may |would )?(?:think|say|believe)")}\b[^,;]*$`;
const doubts = phrase`\b${oneOf("might, may, could, maybe, perhaps, possibly, either, unsure, not sure")}\b`;
const concludes = phrase`\b${oneOf("overall, so, therefore, thus, on balance, in (?:conclusion|short|sum)")}\b`;
/** What stands between the labels of a list. */
const joins = /^[\W\d]{0,12}(?:(?:or|and)(?: (?:maybe|perhaps|possibly|also))?\W{1,6})?$/i;

/** A long answer settles at one of its ends, and one that names no label there is left to a judge. */
const mostRead = 20_000;

/** The labels that stand in one list with a mention, itself included. */
function listedWith(mention: Mention, mentions: Mention[], text: string): Set<Label> {
  const at = mentions.indexOf(mention);
  const listed = new Set([mention.label]);
  for (const step of [-1, 1]) {
    for (let index = at; ; index += step) {
      const [own, next] = [mentions[index], mentions[index + step]];
      const [left, right] = step > 0 ? [own, next] : [next, own];
      if (!next || !left || !right || !joins.test(text.slice(left.range[1], right.range[0]))) break;
      // "Answer: B. A is too small" goes on to speak of another.
      if (
        left.statement !== right.statement &&
        /^\)? \p{L}+ /u.test(right.after) &&
        right.label !== left.label
      )
        break;
      listed.add(next.label);
    }
  }
  return listed;
}

/** The mention that an answer settles on, if its words show one. */
function settledOn(mentions: Mention[]): Mention | undefined {
  const asserted = mentions.filter(
    ({ before, after }) =>
      !concedes.test(before) && !/^[^.;]{0,60}\b(?:but|however|yet)\b(?! only| not)|^[^.]*\?$/i.test(after),
  );
  const announced = asserted.findLast(({ before, after }) => announces.test(before) || endorses.test(after));
  if (announced) return announced;
  const [first] = mentions;
  if (
    first?.statement === 0 &&
    /^\W*$/.test(first.before) &&
    /^(?:\W*$| ?[,.:;!()–—-]| because)/.test(first.after)
  )
    return first;
  const stated = asserted.filter(({ before }) => states.test(before) && !doubts.test(before));
  if (new Set(stated.map(({ label }) => label)).size === 1) return stated.at(-1);
  const last = stated.at(-1);
  return last && last === mentions.at(-1) && concludes.test(last.before) ? last : undefined;
}

/** Where no rival is known, any other name or a choice of words may be the answer that is meant. */
function isPlainly({ before, after, statement }: Mention, prompt: string): boolean {
  const clause = before.replace(/^.*\bbut\b/i, "");
  const names = clause.match(/\p{Lu}[\p{L}]+/gu) ?? [];
  const isKnown = (name: string): boolean =>
    /^(?:The|It|That|This|An|My|So|Sure|Yes|Answer|Final|He|She|They|Its)$/.test(name) ||
    prompt.toLowerCase().includes(name.toLowerCase());
  // "Paris, Texas is a town; the capital is Lyon" goes on to name another.
  if (/(?:\bis|\bwas|'s) (?:actually |really )?\p{Lu}\p{Ll}/u.test(after) && !announces.test(before))
    return false;
  const endsThere =
    /^(?:\W*$| ?[.;!(–—]|,? (?:which|who|where|because|not|is|was|an?|the|on|in|located)\b)/.test(after);
  return (
    endsThere &&
    !/\bor\b/.test(after) &&
    (announces.test(before) || (statement === 0 && names.every(isKnown)))
  );
}

/** `labels` are the wanted one and then its rivals. */
export function compareLabel(labels: Label[], answer: string, prompt: string): Comparison {
  const [wanted] = labels;
  const text = answer.slice(0, mostRead);
  const settle = (label: Label, range: Mention["range"], alone: boolean): Comparison => ({
    agrees: label === wanted,
    given: label.name,
    measured: `"${excerpt(text.slice(...range), 60)}"`,
    range,
    alone,
  });
  const whole = labels.find(({ forms }) => forms.includes(labelKey(text)));
  if (whole) return settle(whole, [0, text.length], true);
  if (text.trim() === "") return { agrees: false, measured: "nothing" };
  const unsure: Comparison = { agrees: null, measured: `"${excerpt(text, 60)}"` };
  if (answer.length > mostRead) return unsure;

  const corrected = statementRanges(text).findLastIndex((range) => corrects.test(text.slice(...range)));
  const all = findLabels(text, labels)
    .filter(({ statement }) => statement >= corrected)
    .slice(-200);
  const live = all.filter(({ denied }) => !denied);
  const mention = settledOn(live);
  const [suspect] = mention ? [mention] : live;
  const listed = suspect ? listedWith(suspect, live, text) : new Set<Label>();
  if (suspect && listed.size > 1) {
    const names = labels.filter((label) => listed.has(label)).map(({ name }) => name);
    // A list of the choices may lead up to a choice in other words.
    const isAll = live.every((other) => listedWith(other, live, text).size > 1);
    return {
      agrees: isAll ? false : null,
      measured: `several labels (${excerpt(names.join(", "), 80)})`,
      range: suspect.range,
    };
  }
  const denial = all.findLast(({ denied, label }) => denied && label === wanted);
  if (mention) {
    const isTakenBack = denial && mention.label === wanted && denial.range[0] > mention.range[0];
    const hasOther = /^\)?,? or\b/.test(mention.after) || /\bor $/.test(mention.before);
    if (isTakenBack || hasOther || (labels.length === 1 && !isPlainly(mention, prompt))) return unsure;
    return settle(mention.label, mention.range, standsAlone(text, mention.range));
  }
  if (denial && !live.some(({ label }) => label === wanted))
    return { agrees: false, measured: `a denial of "${wanted?.name}"`, range: denial.range };
  return unsure;
}
