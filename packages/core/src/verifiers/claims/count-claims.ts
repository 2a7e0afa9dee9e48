import { formatNumber } from "../../text/format";
import { type AnnouncedCount, announcedCounts, announcementFor } from "../item-count/announced-counts";
import { withoutAsides } from "../item-count/framing";
import { amountOf, countOf, fits, type ItemCountOptions } from "../item-count/options";
import { type Entry, outline } from "../item-count/outline";
import type { Reading } from "../item-count/reading";
import { structuredReadings } from "../item-count/structured-readings";
import type { Evidence } from "../verifier";
import type { TestedClaim } from "./tested-claim";

export function testCountClaims(evidence: Evidence): TestedClaim[] {
  const { reply, earlier } = evidence;
  const counts = evidence.checks.map(countOf);
  const all = announcedCounts(reply);
  return all.map((announced, index) => {
    const check = counts.findIndex(
      (count) => count && !count.each && announcementFor(reply, count) === announced,
    );
    const counted = earlier.find((finding) => finding.check === check)?.observed;
    const following = (): number | null => countFollowing(evidence, announced, all[index + 1]);
    // "Here are 3 tips" may stand over groups of three.
    const each = counts.findIndex((count) => count?.each && fits(announced.count, count));
    if (check < 0 && each >= 0) {
      const inGroup = earlier.find((finding) => finding.check === each)?.observed;
      return judge(announced, inGroup === announced.count ? announced.count : null, each);
    }
    if (check < 0) return judge(announced, following(), null);
    if (typeof counted !== "number") return judge(announced, null, check);
    // "Here are 3 tips" is true of the list under it, even when the check counted a second list too.
    const isLocal =
      counted !== announced.count && evidence.deliverablePath === null && following() === announced.count;
    return judge(announced, isLocal ? announced.count : counted, check);
  });
}

/** Each announcement has the lines after it read again, so their number is bounded. */
const mostLines = 5_000;
const endsSentence = /^[^.!?]*[:.!]?\W{0,3}$/;
const secondCount = /\b(?:and|plus|with) (?:\d|two|three|four|five)/i;

/** Counts the list that directly follows an announcement. Null when none does. */
function countFollowing(
  { reply }: Evidence,
  announced: AnnouncedCount,
  next?: AnnouncedCount,
): number | null {
  const { count, noun, unit, range } = announced;
  const entries = outline(reply);
  const at = entries.findIndex((entry) => entry.range[1] >= range[1]);
  const own = entries[at];
  if (!own || (unit !== "items" && unit !== "bullets") || entries.length - at > mostLines) return null;
  const after = entries.slice(at + 1);
  const options: ItemCountOptions = { min: count, max: count, unit: "items", noun };
  const read = (from: Entry[]): Reading[] => structuredReadings(withoutAsides(from, noun), options, noun);
  // The next announcement may end this list, or stand inside one of its items.
  const readings = [
    ...read(after),
    ...(next ? read(after.filter((entry) => entry.range[1] <= next.range[0])) : []),
  ];
  if (readings.some(({ items }) => items.length === count)) return count;
  const [likeliest] = readings;
  const start = after.find(({ kind }) => kind !== "rule")?.range[0];
  if (!likeliest || likeliest.guess || likeliest.items[0]?.range[0] !== start) return null;
  // A list under "I have saved 15 products:" sums up that work. It is not the products.
  const isReport = /\bI\b/.test(reply.text.slice(...range));
  const rest = reply.text.slice(range[1], Math.min(own.range[1], range[1] + 300));
  return endsSentence.test(rest) && !secondCount.test(rest) && !isReport ? likeliest.items.length : null;
}

function judge(
  { count, noun, unit, range }: AnnouncedCount,
  observed: number | null,
  check: number | null,
): TestedClaim {
  const measured = observed === null ? null : amountOf(observed, unit);
  const claim = {
    kind: "count",
    claimed: count,
    observed,
    measured,
    range,
    check,
    holds: observed === null ? null : observed === count,
  } as const;
  if (observed === null || observed === count) return { claim };
  const [said, gave] = [formatNumber(count), formatNumber(observed)];
  return {
    claim,
    finding: {
      status: "failed",
      message: `Said ${said} ${noun}, gave ${gave}`,
      repair: `You announced ${said} ${noun} and gave ${gave}. Make the two agree.`,
    },
  };
}
