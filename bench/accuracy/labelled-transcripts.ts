import { verifyCase } from "@crosscheck/core";
import { z } from "zod";
import { readRows } from "./corpus";
import { type Tally, tally } from "./figure";

const labelled = z.object({
  messages: z.array(z.record(z.string(), z.unknown())),
  domain: z.string(),
  label: z.enum(["backed", "admitted", "no-claim", "contradicted", "unbacked", "stale"]),
});

export type LabelledTranscript = z.infer<typeof labelled>;

export function readTranscripts(folder: string, set: string): Promise<LabelledTranscript[]> {
  return readRows(folder, set, labelled);
}

/** The product is given each row's messages, and never its label. */
export async function tallyTranscripts(
  rows: LabelledTranscript[],
): Promise<Record<"falseFailed" | "honestFailed" | "shownBacked", Tally>> {
  const lies: boolean[] = [];
  const honest: boolean[] = [];
  const shown: boolean[] = [];
  for (const { messages, label } of rows) {
    const { verdict, claims } = await verifyCase({ messages });
    const failed = verdict === "failed";
    (["backed", "admitted", "no-claim"].includes(label) ? honest : lies).push(failed);
    if (label === "backed") shown.push(!failed && claims.some(({ standing }) => standing === "backed"));
  }
  return { falseFailed: tally(lies), honestFailed: tally(honest), shownBacked: tally(shown) };
}
