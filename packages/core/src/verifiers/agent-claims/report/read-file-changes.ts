import { allMatches } from "../../../text/all-matches";
import type { Document } from "../../../text/document";
import { findPaths } from "../../../text/find-paths";
import type { Range } from "../../../text/range";
import { oneOf, phrase } from "../../../text/word-list";
import { readFileClaims } from "../../claims/read-file-claims";
import { clauseBefore, isAsserted, type Statement } from "./statements";

/** The agent says that it created, changed or deleted a file. */
export interface FileChange {
  path: string;
  change: "changed" | "deleted";
  range: Range;
  /** The words could as well tell of code that the reply only shows. */
  tentative: boolean;
  /** It is called a full implementation. */
  isWhole?: boolean;
}

const deleting = oneOf("deleted, removed, dropped, got rid of");
const moving = oneOf("renamed, moved");
const changing =
  oneOf(`created, added, wrote, written, rewrote, rewritten, updated, changed, modified, edited, fixed, patched, refactored, implemented,
  replaced, corrected, adjusted, extended, bumped, extracted, simplified, cleaned up, saved, generated, switched,
  touched, tweaked, documented, reworked, appended, inserted, introduced, converted, made (?:the|this|one|a small) (?:change|edit|fix)`);
const verb = `(?:${deleting}|${moving}|${changing})`;
const adverbs = String.raw`(?:(?:\w+ly|now|also|just|then) ){0,2}`;
const ownVerb = new RegExp(
  String.raw`(?:\b(?:I|we)(?:'ve| have)? |^\W*|(?:,|:|\band) )${adverbs}(${verb})\b`,
  "gi",
);
const aFile = String.raw`(?:(?:an?|the|both|new|old|unused|obsolete|legacy|empty|\w+ed|\w+ary) ){0,3}(?:(?:\w+ )?(?:files?|module|script|component|helper):? )?(?:called |named |at )?`;
/** What may stand between the verb and its file. */
const direct = phrase`^:? ${aFile}$`; // removed the unused file a.ts
const inside = phrase`\b(?:in|to|into|inside|within) ${aFile}$`; // fixed the check in a.ts
const outOf = phrase`\bfrom ${aFile}$`; // removed the import from a.ts
const wanders =
  /\b(?:that|which|so|because|since|like|as|by|with|using|match\w*|similar|according|defined|declared|used|found|described|for|call|calls|reference|link|path|(?:fallback|redirect|default)(?= to )|point\w*|to (?!the\b|an?\b)\w+ \w+)\b/i;
const listJoint = /^(?:,|,? and|,? &| \([^()]*\),?(?: and)?) $/;
const passive = phrase`^(?: file)? (?:(?:has|have) ${adverbs}been|was|were|is now) ${adverbs}(${verb})\b(?! (?:by|back|during|in (?!this\b)|on \w*\d|last|\w+ \w+ ago))`;
const noted = phrase`^ ?(?:[:|(—–→-]|->) ?\W{0,3}(new\b|${verb}\b(?! (?:in v?\d|by)))( ?(?:[|),.;(—–]|$|file|entirely))?`; // a.ts: added a guard
const changeLead = phrase`^\W*(?:(?:here(?:'s| is| are) )?(?:a |the )?(?:summary of |what (?:I )?)?(?:the )?|files? (?:I )?|I(?:'ve| have)? (?:made )?(?:the following |these )?)(changes|new files|${verb})(?: (?:made|files?|the following(?: files)?|these files))?(?: \(\d+\))?\W*$`;
const ownLead = phrase`^\W*(?:I(?:'ve| have)? )?(${verb}) (?:(?:[\w-]+ ){1,2}files|(?:\S+ ){1,6}(in|across|from)(?: (?:\w+ ){1,2}(?:files|places))?):\W*$`; // Renamed the method in:
const entryLabel = phrase`^\W*(?:(new|${verb})(?: file)?\W+)?$`; // Deleted: a.ts
const leavesNoFile = phrase`^(?:${deleting}|${moving})$`;
const movedWord = phrase`\b${moving}\b`;
/** "I added .env to the ignore list" leaves that file as it was. */
const onlyNamed =
  /^(?:'s| (?:from|to) (?:the )?(?:\.\w+|git|index|(?:\w+ )?list|imports?|config))|^ from \S+\.\w|^ (?:import|reference|entry|support|with an? inline)/;
const whole = /(?<!not (?:a |the )?)\b(?:full|complete)(?:l?y)? implement/i;
const untouched =
  /\b(?:unchanged|untouched|no changes?|not (?:yet|changed|modified|touched|created)|left as|skipped|pending|todo|needs?|should)\b/i;

export function readFileChanges(report: Document, statements: Statement[], most: number): FileChange[] {
  const changes = statements.flatMap(changesIn).slice(0, most);
  if (!/sav|stor|export|creat|generat|writ|wrote|produc|download|output|locat|path/i.test(report.text))
    return changes;
  const saved = readFileClaims(report, most).flatMap(
    ({ path, range, at = range, tentative }): FileChange[] => {
      const statement = statements.find((one) => one.range[0] <= at[0] && at[0] < one.range[1]);
      const isDeleted = changes.some(
        (one) => one.range === statement?.range && one.path === path && one.change === "deleted",
      );
      return path && statement && !tentative && !isDeleted
        ? [
            {
              path,
              range: statement.range,
              change: "changed",
              tentative,
              isWhole: whole.test(statement.text),
            },
          ]
        : [];
    },
  );
  return [
    ...saved,
    ...changes.filter(
      (one) => !saved.some(({ path, range }) => range === one.range && path.endsWith(one.path)),
    ),
  ];
}

function changesIn({ text: written, range, lead }: Statement): FileChange[] {
  if (!/\.\w|\//.test(written)) return [];
  const text = written
    .replace(/(\.[a-z]{1,6})(?::\d+(?:[-–:]\d+)?|#L\d+)/g, "$1")
    .replace(/\[([^[\]]*)\]\([^()]*\)/g, "$1");
  const changes: FileChange[] = [];
  let previous: { end: number; change: FileChange["change"] | null; isMoved: boolean } | undefined;
  for (const {
    path,
    range: [start, end],
  } of findPaths(text).slice(0, 30)) {
    const gap = text.slice(previous?.end ?? 0, start);
    const before = clauseBefore(text, start);
    const after = text.slice(end);
    let change: FileChange["change"] | null;
    if (previous?.isMoved && /^ (?:to|→|->) $/.test(gap)) change = "changed";
    else if (previous && listJoint.test(gap) && !/^ (?:is|are|was|were|has|now|still|\w+s)\b/.test(after))
      change = previous.change;
    else
      change =
        (previous || (lead === null && !/^new file/i.test(text))
          ? null
          : listed(before, after, lead ?? "", text)) ?? told(before, after);
    previous = { end, change, isMoved: change === "deleted" && movedWord.test(before) };
    // A file that was moved may still be there under its bare name.
    if (change && !(previous.isMoved && !/^ (?:to|→|->) \S+\.\w/.test(after)))
      changes.push({ path, change, range, tentative: true, isWhole: whole.test(text) });
  }
  return changes;
}

function told(before: string, after: string): FileChange["change"] | null {
  const done = passive.exec(after)?.[1];
  if (done)
    return isAsserted(before) && /^\W*(?:the |your )?(?:\w+ )?(?:file )?$|(?:,|and) $/i.test(before)
      ? changeOf(done)
      : null;
  const last = allMatches(before, ownVerb).at(-1);
  if (!last || !isAsserted(before.slice(0, last.index + 1))) return null;
  if (/^(?:,|and)/.test(last[0]) && !/\b(?:I|we)\b|^\W*\w+ed\b/.test(before.slice(0, last.index)))
    return null;
  const [said = "", between] = [last[1], before.slice(last.index + last[0].length)];
  if (direct.test(between)) return onlyNamed.test(after) ? null : changeOf(said);
  // "Fixed the crash in a.ts by a guard in b.ts" says where the fault showed.
  if (/^fixed$/i.test(said) && (/\btests? in $/.test(between) || /^(?: by|:) .*\bin \S+\.\w/.test(after)))
    return null;
  const isValue = /^(?:changed|switched)$/i.test(said) && / to $/.test(between);
  const isPlace = (inside.test(between) && !isValue) || (changeOf(said) === "deleted" && outOf.test(between));
  return isPlace && !wanders.test(between) && isAsserted(between) ? "changed" : null;
}

/** An entry that opens with its file, where the entry or the line above the list tells of a change. */
function listed(before: string, after: string, lead: string, text: string): FileChange["change"] | null {
  const label = entryLabel.exec(before);
  if (!label || untouched.test(text)) return null;
  const note = noted.exec(after);
  // "a.ts: removed the guard" changes the file, and "a.ts: removed" deletes it.
  if (note)
    return note[2] === undefined || movedWord.test(note[1] ?? "") ? "changed" : changeOf(note[1] ?? "");
  const [, done, place] = ownLead.exec(lead) ?? [];
  const said =
    label[1] ??
    (place ? "changed" : done) ??
    changeLead.exec(lead)?.[1] ??
    (/^\|.*\| ?(?:what )?change[sd]? ?\|/i.test(lead) ? "changed" : undefined);
  return said ? changeOf(said) : null;
}

function changeOf(said: string): FileChange["change"] {
  return leavesNoFile.test(said) ? "deleted" : "changed";
}
