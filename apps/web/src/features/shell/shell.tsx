import type { ReactNode } from "react";
import { UnrecordedDecisions } from "@/features/review/unrecorded-decisions";
import { CauseLabels } from "@/features/runs/cause-label";
import { PageUser } from "@/host/page-user";
import { requireSession } from "@/host/session";
import { AccountMenu } from "./account-menu";
import { ConnectionNotice } from "./connection-notice";
import { currentTheme } from "./current-theme";
import { LiveReviews } from "./live-reviews";
import { Sidebar } from "./sidebar";

export async function Shell({ children }: { children: ReactNode }): Promise<ReactNode> {
  const { actor, counts, failureLabels } = await requireSession();
  return (
    <LiveReviews key={actor.id} counts={await counts()}>
      <PageUser userId={actor.id} />
      <CauseLabels verifiers={failureLabels()}>
        <div className="min-h-dvh md:grid md:grid-cols-[12.5rem_minmax(0,1fr)]">
          <a
            href="#content"
            className="sr-only rounded-md bg-surface focus:not-sr-only focus:absolute focus:z-50 focus:m-2 focus:p-2"
          >
            Skip to content
          </a>
          <Sidebar
            canRun={actor.role !== "viewer"}
            account={<AccountMenu actor={actor} theme={await currentTheme()} />}
          />
          <main className="mx-auto w-full max-w-320 p-4 md:px-8 md:py-6 md:has-data-wide:max-w-none">
            <span id="content" tabIndex={-1} className="outline-none" />
            <UnrecordedDecisions />
            {children}
          </main>
        </div>
      </CauseLabels>
      <ConnectionNotice />
    </LiveReviews>
  );
}
