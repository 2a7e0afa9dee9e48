import { formatNumber } from "../../text/format";
import { leastBytes } from "../observe-count";
import type { Evidence, Observation, Verifier } from "../verifier";
import { announcementFor } from "./announced-counts";
import { countItems } from "./count-items";
import { inspectGroups } from "./inspect-groups";
import { listFlaws } from "./list-flaws";
import {
  amountOf,
  describeAmount,
  describeCount,
  fits,
  type ItemCountOptions,
  itemCountOptions,
} from "./options";
import { overruns } from "./overruns";
import { readCounts } from "./read-counts";

export const itemCount: Verifier<ItemCountOptions> = {
  id: "item-count",
  title: "Item count",
  summary:
    "The answer has as many items, bullets, lines, stanzas, sections, rows or columns as were asked for.",
  options: itemCountOptions,
  read: readCounts,
  readsJson: true,
  countsItems: true,
  leastBytes,
  overruns,
  // An item that repeats another still counts.
  hasRoomFor: ({ times }, { min = 0, max = min, groupCount = 1 }) => times <= 2 * max * groupCount,
  // Lines, stanzas, sections and columns shape a text. They do not make it a list.
  taskType: ({ unit, embedded }) =>
    ["items", "bullets", "rows"].includes(unit) && !embedded ? "enumerated" : null,
  // That a count is for each season does not tell that every season is there.
  covers: (options) => describeCount(options).replace(` per ${options.group}`, ""),
  proposals: (["items", "bullets", "lines", "stanzas", "sections"] as const).map((unit) => ({
    name: unit,
    from: "numbers",
    // The noun picks the list where the answer has several.
    options: ({ bounds, per, noun }) => ({
      ...bounds,
      unit,
      ...(per ? { each: true } : unit === "items" && noun && { noun }),
    }),
  })),
  describe: describeCount,
  verify: (evidence, options) => ({
    findings: options.each ? [inspectGroups(evidence, options)] : inspect(evidence, options),
  }),
};

function inspect(
  { deliverable, deliverablePath, reply, checks, earlier }: Evidence,
  options: ItemCountOptions,
): Observation[] {
  const { min, max, unit, noun } = options;
  const expected = { min: min ?? null, max: max ?? null };
  const isOneOfSeveral =
    checks.filter((check) => check.verifier === "item-count" && check.options.unit === unit).length > 1;
  const asked = describeAmount(options) + (isOneOfSeveral && noun ? ` (${noun})` : "");
  const items = countItems(deliverable, options, deliverablePath);
  if (!items) {
    const message = `Asked for ${asked}, and the answer has no structure that shows how many it gives`;
    return [
      {
        status: "inconclusive",
        expected,
        message,
        repair: `Set out the ${noun ?? unit} so that they can be counted.`,
      },
    ];
  }
  const count = items.length;
  const [first] = items;
  const measurement = {
    expected,
    observed: count,
    measured: amountOf(count, unit),
    range: first ? ([first.range[0], (items.at(-1) ?? first).range[1]] as [number, number]) : null,
    items: items.map(({ range }) => range),
  };
  // Verse repeats itself on purpose.
  const flaws =
    unit === "items" || unit === "bullets" || unit === "rows" ? listFlaws(items, deliverable.text) : [];
  const rival = earlier.find(({ check, file, status, items: counted }) => {
    const other = checks[check]?.options;
    const isOther =
      noun &&
      other?.noun &&
      other.noun !== noun &&
      other.unit === unit &&
      !other.embedded &&
      !options.embedded;
    return (
      isOther &&
      status === "passed" &&
      file === deliverablePath &&
      String(counted) === String(measurement.items)
    );
  });
  if (rival && fits(count, options)) {
    const message = `Asked for ${asked}, and found only the list that was counted for ${checks[rival.check]?.options.noun}`;
    return [
      {
        ...measurement,
        status: "inconclusive",
        message,
        repair: `Set out the ${noun} as a list of their own.`,
      },
    ];
  }
  if (fits(count, options)) {
    return [
      { ...measurement, status: "passed", message: `Asked for ${asked}, gave ${formatNumber(count)}` },
      ...flaws,
    ];
  }
  const said = announcementFor(reply, options);
  const message = `Asked for ${asked}, ${said ? `said ${formatNumber(said.count)}, ` : ""}gave ${formatNumber(count)}`;
  return [{ ...measurement, status: "failed", message, repair: repairFor(count, options) }, ...flaws];
}

function repairFor(count: number, options: ItemCountOptions): string {
  const { min = 0, max = count, unit } = options;
  const target =
    options.min === options.max
      ? `exactly ${formatNumber(min)}`
      : describeAmount(options).replace(/ \w+$/, "");
  const change = count < min ? `Add ${formatNumber(min - count)}` : `Remove ${formatNumber(count - max)}`;
  const hint = options.everyBullet ? ' Every line that starts with "- " or "* " counts, at any depth.' : "";
  return `You gave ${amountOf(count, unit)}; the task asks for ${target}. ${change} and give the whole answer again.${hint}`;
}
