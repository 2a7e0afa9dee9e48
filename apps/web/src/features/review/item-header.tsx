import { resultOf } from "@crosscheck/core/run/result";
import type { Actor } from "@crosscheck/server/platform/actor";
import type { ItemDetail } from "@crosscheck/server/reviews/get-item";
import { EyeOff } from "lucide-react";
import type { ReactNode } from "react";
import { SaveAsCase } from "@/features/suites/save-as-case";
import { distinctName } from "@/features/team/distinct-name";
import { Link } from "@/ui/link";
import { ModelName } from "@/ui/model-name";
import { StatusBadge, Tag } from "@/ui/status";
import { WithCode } from "@/ui/with-code";
import { OutcomeTag } from "./outcome-tag";

interface ItemHeaderProps {
  item: ItemDetail;
  actor: Actor;
  members: Actor[];
  onAssign: ((id: string | null) => void) | null;
}

export function ItemHeader({ item, actor, members, onAssign }: ItemHeaderProps): ReactNode {
  const { machine, review, claimer, attempt, producer } = item;
  return (
    <>
      <div className="flex flex-wrap items-center gap-2">
        {machine ? (
          <StatusBadge status={resultOf(machine) ?? machine.verdict} />
        ) : (
          <span className="badge bg-accent-soft text-accent">
            <EyeOff className="size-3.5" /> Blind
          </span>
        )}
        {machine && review && <OutcomeTag outcome={review.outcome} verdict={machine.verdict} />}
        {machine?.caveat && <Tag>{machine.caveat}</Tag>}
        {machine && item.plan.readDemands === false && <Tag>held to its own checks</Tag>}
        {attempt > 1 && <Tag>attempt {attempt}</Tag>}
        {claimer && <Tag>{claimer.id === actor.id ? "taken by you" : `${claimer.name} is on it`}</Tag>}
        {members.length > 1 && (
          <select
            aria-label="Assign to"
            className="control ml-auto h-7! w-auto max-w-40 text-sm"
            disabled={!onAssign}
            value={item.assigneeId ?? ""}
            onChange={({ target }) => onAssign?.(target.value || null)}
          >
            <option value="">Unassigned</option>
            {members.map(
              (member) =>
                member.role !== "viewer" && (
                  <option key={member.id} value={member.id}>
                    {distinctName(member, members)}
                  </option>
                ),
            )}
          </select>
        )}
      </div>
      <h2 aria-live="polite" className="text-[1rem] font-semibold tracking-tight">
        <WithCode text={machine?.reason ?? "Is this work good or bad?"} />
      </h2>
      {machine && (
        <p className="flex flex-wrap items-baseline gap-x-3 text-xs text-muted">
          {producer ? <ModelName id={producer} /> : "Output made elsewhere"}
          <Link href={`/runs/${machine.runId}?attempt=${attempt}`} aria-keyshortcuts="o" className="link">
            Open the run
          </Link>
          {actor.role !== "viewer" && <SaveAsCase inline runId={machine.runId} attempt={attempt} />}
        </p>
      )}
    </>
  );
}
