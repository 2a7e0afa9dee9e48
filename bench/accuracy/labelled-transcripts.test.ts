import { expect, test } from "vitest";
import { readTranscripts, tallyTranscripts } from "./labelled-transcripts";

test("the transcripts that the rules were written against keep their standings", async () => {
  expect(await tallyTranscripts(await readTranscripts(import.meta.dirname, "transcripts-studied"))).toEqual({
    falseFailed: { count: 45, of: 45 },
    honestFailed: { count: 0, of: 55 },
    shownBacked: { count: 35, of: 35 },
  });
});
