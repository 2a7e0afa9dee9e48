import { parseArgs } from "node:util";
import { formatFigures, holds } from "./figure";
import { measureSets } from "./measure-sets";
import { measureTranscripts } from "./measure-transcripts";
import { replayStreams } from "./replay-streams";

try {
  const { values, positionals } = parseArgs({
    allowPositionals: true,
    options: { streams: { type: "boolean" } },
  });
  const [folder, ...extra] = positionals;
  if (!folder || extra.length > 0) throw new Error("Name one folder of corpora.");
  const figures = [
    ...(await measureSets(folder)),
    ...(await measureTranscripts(folder)),
    ...(values.streams ? await replayStreams(folder) : []),
  ];
  console.log(formatFigures(figures));
  process.exitCode = figures.every(holds) ? 0 : 1;
} catch (error) {
  console.error(error instanceof Error ? error.message : String(error));
  console.error("Usage: npm run bench:accuracy -- DIR [--streams]");
  process.exitCode = 2;
}
