import { argumentsText } from "@crosscheck/core/case/step-text";
import type { ToolStep, Transcript } from "@crosscheck/core/case/transcript";
import { excerpt } from "@crosscheck/core/text/format";
import clsx from "clsx";
import type { ReactNode } from "react";

const speakers = { system: "System", user: "User", assistant: "Model" };
const short = { characters: 400, lines: 6 };

export function StepBody({ step }: { step: Transcript[number] }): ReactNode {
  if (step.type === "gap") return <p className="text-unsure">Gap: {step.reason}</p>;
  if (step.type === "message")
    return (
      <>
        <p className="font-medium">{speakers[step.role]}</p>
        <Text text={step.text} />
      </>
    );
  return (
    <>
      <p>
        <span className="font-mono font-medium">{excerpt(step.name, 200)}</span> <Outcome {...step} />
      </p>
      <Text text={argumentsText(step.arguments)} className="font-mono text-xs" />
      <Text text={step.result?.text ?? ""} className="rounded-md bg-sunken px-2.5 py-1.5 font-mono text-xs" />
    </>
  );
}

function Outcome({ result, isAnswer }: ToolStep): ReactNode {
  if (isAnswer) return <span className="text-xs text-muted">the answer</span>;
  if (!result) return <span className="text-xs text-unsure">no result</span>;
  const { isError, exitCode } = result;
  const said = exitCode === undefined ? isError && "error" : `exit code ${exitCode}`;
  return (
    said && <span className={clsx("text-xs", isError || exitCode ? "text-bad" : "text-muted")}>{said}</span>
  );
}

function Text({ text, className }: { text: string; className?: string }): ReactNode {
  if (text === "") return null;
  if (text.length <= short.characters && text.split("\n").length <= short.lines)
    return <p className={clsx("whitespace-pre-wrap", className)}>{text}</p>;
  return (
    <details className={className}>
      <summary className="truncate rounded-sm text-muted">
        {excerpt(text.slice(0, short.characters), 120)}
      </summary>
      <p className="mt-1.5 whitespace-pre-wrap">{text}</p>
    </details>
  );
}
