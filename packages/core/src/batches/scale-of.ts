import { judgeKey } from "../judge/panel";
import { rubricName } from "../judge/rubric";
import type { RunSpec } from "../run/run-spec";

/** "general@1 by ollama/qwen3:8b": what a run's scores are measured with. Null when it is not judged. */
export function scaleOf(spec: Pick<RunSpec, "judge" | "panel" | "rubric">): string | null {
  const judges = judgeKey(spec);
  return judges && `${rubricName(spec.rubric)} by ${judges}`;
}

/** The parts that `scaleOf` joined. */
export function readScale(scale: string): { rubric: string; judge: string } {
  const [rubric = "", ...judge] = scale.split(" by ");
  return { rubric, judge: judge.join(" by ") };
}
