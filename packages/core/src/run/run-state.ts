import type { Plan } from "../case/plan";
import type { Score } from "../judge/score";
import type { Call } from "../ledger/call";
import { endedCall, startedCall } from "../ledger/call-events";
import type { Planning } from "../planner/planning";
import type { Draft } from "../targets/draft";
import { withStanding } from "../verifiers/claims/claim";
import type { Verification } from "../verifiers/run-checks";
import { applyJudgeEvent, type JudgeResult } from "./judge-result";
import type { Ending, Fault, RunEvent, SentBack, Verdict } from "./run-event";

/**
 * A draft as it would stand had the case no tests. Everything but the verdict goes by this: what the producer and
 * the judge are shown, whether to try again, and which draft is delivered. Even a bare "try again" would tell a
 * model which of two labels is right.
 */
export function withoutTests(draft: DraftState): DraftState {
  const { verification } = draft;
  if (!verification) return draft;
  return {
    ...draft,
    verification: { ...verification, findings: verification.findings.filter(({ test }) => !test) },
  };
}

export interface DraftState extends Draft {
  verification: Verification | null;
  score: Score | null;
  /** What each judge said on the way to `score`. */
  judgeResults: JudgeResult[];
}

/** An attempt as its events so far leave it. */
export interface RunState {
  sentBack: SentBack | null;
  planning: Planning | null;
  drafts: DraftState[];
  calls: Call[];
  /** The other names that the replies of models said they came from. */
  aliases: { model: string; name: string }[];
  /** About the judges' independence. */
  warnings: string[];
  fault: Fault | null;
  ending: Ending | null;
}

export function foldEvents(events: readonly RunEvent[]): RunState {
  return events.reduce(applyEvent, {
    sentBack: null,
    planning: null,
    drafts: [],
    calls: [],
    aliases: [],
    warnings: [],
    fault: null,
    ending: null,
  });
}

export function applyEvent(state: RunState, event: RunEvent): RunState {
  const onDraft = (number: number, change: (draft: DraftState) => Partial<DraftState>): RunState => ({
    ...state,
    drafts: state.drafts.map((draft) => (draft.number === number ? { ...draft, ...change(draft) } : draft)),
  });
  switch (event.type) {
    case "sent-back":
      return { ...state, sentBack: { notes: event.notes, previous: event.previous } };
    case "models-opened":
      return { ...state, warnings: event.warnings };
    case "planned": {
      const { type: _, ...planning } = event;
      return { ...state, planning };
    }
    case "call-started":
      return { ...state, calls: [...state.calls, startedCall(event.call)] };
    case "call-ended":
      return {
        ...state,
        calls: state.calls.map((call) =>
          call.number === event.call.number ? endedCall(call, event.call) : call,
        ),
      };
    case "answered-as":
      return { ...state, aliases: [...state.aliases, { model: event.model, name: event.name }] };
    case "drafted":
      return {
        ...state,
        drafts: [...state.drafts, { ...event.draft, verification: null, score: null, judgeResults: [] }],
      };
    case "verified":
      return onDraft(event.draft, () => ({
        verification: {
          findings: event.findings,
          claims: event.claims.map(withStanding),
          ...(event.unsourced && { unsourced: event.unsourced }),
        },
      }));
    case "answered":
      return onDraft(event.draft, ({ verification }) => ({
        verification: verification && {
          ...verification,
          findings: verification.findings.map(
            (finding, index) => event.findings.find(({ position }) => position === index)?.finding ?? finding,
          ),
        },
      }));
    case "judge-unreadable":
    case "judge-requoted":
    case "voted":
    case "abstained":
      return onDraft(event.draft, ({ judgeResults }) => ({
        judgeResults: applyJudgeEvent(judgeResults, event),
      }));
    case "scored":
      return onDraft(event.draft, () => ({ score: event.score }));
    case "faulted":
      return { ...state, fault: event.fault };
    case "ended":
      return { ...state, ending: event.ending };
  }
}

/** The plan that an attempt is held to: the run's own, with what the planner added. */
export function planOf(spec: { plan: Plan }, { planning }: Pick<RunState, "planning">): Plan {
  return planning?.plan ?? spec.plan;
}

/** The draft that the next one starts from: the attempt's latest, or the one that was sent back. */
export function latestDraft({ drafts, sentBack }: RunState): Draft | null {
  return drafts.at(-1) ?? sentBack?.previous ?? null;
}

/** What the verifiers alone make of a draft. Warnings never decide. */
export function standingOf(draft: { verification: Pick<Verification, "findings"> | null }): Verdict {
  const statuses = draft.verification?.findings.map(({ status }) => status) ?? ["inconclusive"];
  if (statuses.includes("failed")) return "failed";
  return statuses.includes("inconclusive") ? "inconclusive" : "passed";
}
