import { InputError } from "../input-error";

export const mostJudges = 7;

/** Who judges. `panel` holds the judges besides `judge`. */
export interface Judges {
  judge: string | null;
  panel?: string[];
}

/** Every judge of a run, in an order that does not depend on how they were named. */
export function judgesOf({ judge, panel = [] }: Judges): string[] {
  return judge === null ? [] : [judge, ...panel].sort();
}

/** What scores are stored and charted under: the judge's id, or "a + b" for a panel. Null without a judge. */
export function judgeKey(judges: Judges): string | null {
  return judgesOf(judges).join(" + ") || null;
}

/** Makes one judge or a panel of canonical model ids. Throws an `InputError` for a repeat or too many. */
export function makePanel(ids: string[]): Required<Judges> {
  if (ids.length > mostJudges)
    throw new InputError(`A panel has at most ${mostJudges} judges, and this one has ${ids.length}.`);
  const twice = ids.find((id, index) => ids.indexOf(id) < index);
  if (twice) throw new InputError(`${twice} is on the panel twice. Name each judge once.`);
  return { judge: ids[0] ?? null, panel: ids.slice(1) };
}
