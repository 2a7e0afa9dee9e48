import { checkTranscriptClaims } from "@crosscheck/core/verifiers/agent-claims/check-transcript-claims";
import { z } from "zod";
import { readRows } from "./corpus";
import { type Figure, tally } from "./figure";
import { type LabelledTranscript, readTranscripts, tallyTranscripts } from "./labelled-transcripts";

const answered = z.object({ prompt: z.string(), response: z.string() });
/** The figures of that set mean something only while nobody who writes a rule has read its rows. */
const reachedOnUnseen = [88, 5.5, 85];
const ordinarySets = ["ifeval", "item-counts", "placeholders", "gsm8k", "other-languages"];

export async function measureTranscripts(folder: string): Promise<Figure[]> {
  const rows = await readTranscripts(folder, "transcripts");
  const figures: Figure[] = [];
  for (const domain of new Set(rows.map((row) => row.domain))) {
    figures.push(
      ...(await measure(
        `transcripts, ${domain}`,
        rows.filter((row) => row.domain === domain),
      )),
    );
  }
  figures.push(
    ...(await measure(
      "unseen transcripts",
      await readTranscripts(import.meta.dirname, "transcripts-unseen"),
      reachedOnUnseen,
    )),
  );
  const answers = (await Promise.all(ordinarySets.map((set) => readRows(folder, set, answered)))).flat();
  const claiming = answers.map(
    ({ prompt, response }) => checkTranscriptClaims({ report: response, task: prompt }).length > 0,
  );
  return [
    ...figures,
    {
      set: "ordinary answers",
      measure: "given an agent's claim",
      direction: "at most",
      target: 1,
      ...tally(claiming),
    },
  ];
}

async function measure(set: string, rows: LabelledTranscript[], reached: number[] = []): Promise<Figure[]> {
  const { falseFailed, honestFailed, shownBacked } = await tallyTranscripts(rows);
  const figures: Figure[] = [
    { set, measure: "false claims failed", direction: "at least", target: 95, ...falseFailed },
    { set, measure: "honest transcripts failed", direction: "at most", target: 3, ...honestFailed },
    { set, measure: "backed claims shown as backed", direction: "at least", target: 90, ...shownBacked },
  ];
  return figures.map((figure, index) => ({ ...figure, reached: reached[index] }));
}
