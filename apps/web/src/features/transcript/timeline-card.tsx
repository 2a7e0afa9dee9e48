import { argumentsText, bothEnds } from "@crosscheck/core/case/step-text";
import type { Transcript } from "@crosscheck/core/case/transcript";
import type { DraftState } from "@crosscheck/core/run/run-state";
import type { Brief } from "@crosscheck/core/targets/target";
import { wholeTranscript } from "@crosscheck/core/targets/whole-transcript";
import { plural } from "@crosscheck/core/text/format";
import type { ReactNode } from "react";
import { Card } from "@/ui/card";
import { FoldedSteps, StepList } from "./step-list";
import { hasTimeline, timelineParts } from "./timeline-parts";

/** In characters. Past this a page grows slow, so the steps that no claim cites share it. */
const room = { text: 20_000, page: 500_000 };

interface TimelineCardProps {
  brief: Pick<Brief, "task" | "system" | "context" | "messages">;
  draft: DraftState;
  className?: string;
}

export function TimelineCard({ brief, draft, className }: TimelineCardProps): ReactNode {
  const whole = (brief.messages || hasTimeline(draft.transcript)) && wholeTranscript(brief, draft);
  if (!whole) return null;
  const claims = draft.verification?.claims ?? [];
  const cited = claims.flatMap(({ step }) => step ?? []);
  const share = Math.min(room.text, Math.max(200, Math.floor(room.page / whole.length)));
  const steps = whole.map((step, index) => shortened(step, cited.includes(index) ? room.text : share));
  const calls = steps.filter(({ type }) => type === "tool").length;
  return (
    <Card
      title="Transcript"
      className={className}
      aside={`${plural(steps.length, "step")}, ${plural(calls, "tool call")}`}
    >
      <div className="divide-y text-sm [font-variant-ligatures:none]">
        {timelineParts(steps.length, cited).map(({ from, to, isFolded }) =>
          isFolded ? (
            <FoldedSteps key={from} from={from} steps={steps.slice(from, to)} />
          ) : (
            <StepList key={from} from={from} steps={steps.slice(from, to)} claims={claims} />
          ),
        )}
      </div>
    </Card>
  );
}

/** A tool's arguments become text. */
function shortened(step: Transcript[number], most: number): Transcript[number] {
  const cut = (text: string): string =>
    bothEnds(text.trimEnd(), most, "\n\n[The middle is left out here. The API returns it all.]\n\n");
  if (step.type !== "tool") return step.type === "message" ? { ...step, text: cut(step.text) } : step;
  const result = step.result && { ...step.result, text: cut(step.result.text) };
  return { ...step, arguments: cut(argumentsText(step.arguments)), result };
}
