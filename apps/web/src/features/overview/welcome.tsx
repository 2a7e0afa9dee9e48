import { plural } from "@crosscheck/core/text/format";
import type { ModelList } from "@crosscheck/server/models/list-models";
import type { ReactNode } from "react";
import { ButtonLink } from "@/ui/button";
import { Card } from "@/ui/card";
import { Page } from "@/ui/page";
import { WithCode } from "@/ui/with-code";
import { Examples } from "./examples";

/** The first screen, before any run exists. It offers the README's three ways in. */
export function Welcome({ models: { models, problem } }: { models: ModelList }): ReactNode {
  const ready = models.length > 0;
  return (
    <Page title="Believe nothing that a model says about its own work">
      <p className="max-w-2xl text-muted">
        Crosscheck looks for the files, counts the items, takes tokens from the provider, and has a different
        model judge the quality.
      </p>
      <div className="grid gap-4 lg:grid-cols-3">
        <WayIn
          title="Check your coding agent"
          text="Hold what Claude Code, Codex or Gemini CLI reported against what its logs show. It needs no model. In a clone, run `npm link` first."
        >
          <code className="w-full rounded-md bg-sunken px-2.5 py-2 text-xs select-all">crosscheck scan</code>
        </WayIn>
        <WayIn
          title="Run a task or a suite"
          text={
            ready
              ? `${plural(models.length, "model is", "models are")} ready. Type a task and watch it be produced, verified and judged, or run the starter suite.`
              : `${problem ?? "No model is installed yet."} To have it all set up, start the server with \`--setup-models\`.`
          }
        >
          <ButtonLink href={ready ? "/new" : "/settings"} variant="primary">
            {ready ? "New run" : "Set up models"}
          </ButtonLink>
          <ButtonLink href="/suites">Add a suite</ButtonLink>
        </WayIn>
        <WayIn
          title="Put an application behind the gateway"
          text="Change its base URL and key. Its calls are booked, and its answers are checked against their requests."
        >
          <ButtonLink href="/live">Connect an application</ButtonLink>
        </WayIn>
      </div>
      <Examples />
    </Page>
  );
}

function WayIn({ title, text, children }: { title: string; text: string; children: ReactNode }): ReactNode {
  return (
    <Card title={title} className="flex flex-col">
      <p className="flex-1 px-4 pt-4 text-sm text-muted">
        <WithCode text={text} />
      </p>
      <div className="flex flex-wrap gap-2 p-4">{children}</div>
    </Card>
  );
}
