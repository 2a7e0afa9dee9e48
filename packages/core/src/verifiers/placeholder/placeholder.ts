import { z } from "zod";
import { excerpt, formatNumber, plural } from "../../text/format";
import type { Evidence, Observation, Verifier } from "../verifier";
import { readAllowances } from "./allowances";
import { bodyGaps } from "./body-gaps";
import { splitCode } from "./code-lines";
import { commentGaps } from "./comment-gaps";
import { cutFiles } from "./cut-files";
import type { Gap } from "./gap";
import { cutGaps, proseGaps } from "./prose-gaps";

const options = z.strictObject({
  allow: z.array(z.string().trim().min(1).max(200)).max(50).default([]).meta({
    title: "Allowed",
    description: "A placeholder that holds one of these phrases is not reported.",
  }),
});

const names: Record<Gap["kind"], string> = {
  note: "a note in place of the work",
  elision: "a part left out",
  "empty body": "an empty body",
  filler: "filler text",
  cut: "a notice that the text is cut short",
};

const mostQuoted = 8;

export const placeholder: Verifier<z.output<typeof options>> = {
  id: "placeholder",
  title: "No placeholders",
  summary: "No requested work is left as a note, an empty body, an elision or filler text.",
  options,
  standing: true,
  notInConversation: true,
  // A missing or binary file is the `file` check's to report, and holds no placeholder.
  withoutDeliverable: true,
  failure: "Placeholder",
  describe: () => "finished work",
  async verify(evidence, { allow }) {
    const found = [inspect(evidence, allow), ...(await cutFiles(evidence, allow))];
    return { findings: found.map((finding) => ({ expected: 0, ...finding })) };
  },
};

function inspect(evidence: Evidence, allow: string[]): Observation {
  const { text } = evidence.deliverable;
  const none = {
    status: "passed",
    observed: 0,
    measured: "no placeholders",
    message: "No work is left as a placeholder",
  } as const;
  const found = findGaps(evidence).filter(({ range }) => {
    const words = text.slice(...range).toLowerCase();
    return !allow.some((allowed) => words.includes(allowed.toLowerCase()));
  });
  if (found.length === 0) return none;
  const { requested, illustrative, isInherited } = readAllowances(evidence);
  // A template is no more whole than any other text when it is cut short.
  if (requested && found.every(({ kind }) => kind !== "cut"))
    return {
      ...none,
      measured: "placeholders, as asked",
      message: "The task asks for the placeholders that the answer has",
    };
  const gaps = found.filter((gap) => !isInherited(gap) && (!requested || gap.kind === "cut"));
  const [first] = gaps;
  if (!first) return none;
  const quote = ({ range }: Gap): string => `"${excerpt(text.slice(...range), 70)}"`;
  const more = gaps.length > 1 ? ` and ${formatNumber(gaps.length - 1)} more` : "";
  return {
    status: illustrative ? "warning" : "failed",
    observed: gaps.length,
    measured: plural(gaps.length, "placeholder"),
    message: `Left ${names[first.kind]}: ${quote(first)}${more}`,
    repair: `You left ${plural(gaps.length, "placeholder")}: ${gaps.slice(0, mostQuoted).map(quote).join(", ")}. Do that work in full and give the whole answer again.`,
    range: first.range,
  };
}

/** In order, with one gap for each place. */
function findGaps({ deliverable, deliverablePath }: Evidence): Gap[] {
  const { listings, prose } = splitCode(deliverable, deliverablePath);
  const all = [
    ...listings.flatMap((listing) => [...commentGaps(listing.lines), ...bodyGaps(listing)]),
    ...proseGaps(prose),
    ...cutGaps(prose),
  ];
  let end = -1;
  return all
    .sort((a, b) => a.range[0] - b.range[0])
    .filter(({ range }) => {
      if (range[0] < end) return false;
      end = range[1];
      return true;
    });
}
