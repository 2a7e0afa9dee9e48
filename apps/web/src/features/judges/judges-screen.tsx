import type { ReactNode } from "react";
import { readScope } from "@/features/overview/period";
import { readQuery, type ScreenProps } from "@/host/query";
import { requireSession } from "@/host/session";
import { AutoRefresh } from "@/ui/auto-refresh";
import { Card, CardNote } from "@/ui/card";
import { AuditDialogButton } from "./audit-dialog";
import { AuditList } from "./audit-list";
import { CalibrationCard } from "./calibration-card";
import { JudgesPage } from "./judges-page";
import { ScoreSpread } from "./score-spread";

export async function JudgesScreen(props: ScreenProps): Promise<ReactNode> {
  const session = await requireSession();
  const projects = await session.projects();
  const { days, project, controls } = readScope("/judges", await readQuery(props), projects);
  const [audits, { calibrations, scores }, modelList] = await Promise.all([
    session.judgeAudits(),
    session.judgeFigures(days, project),
    session.models(),
  ]);
  const scope = { project, since: new Date(Date.now() - days * 86_400_000).toISOString() };
  return (
    <JudgesPage
      current="judges"
      aside={
        session.actor.role !== "viewer" && <AuditDialogButton modelList={modelList} projects={projects} />
      }
    >
      {audits.recent.some(({ result }) => result === null) && <AutoRefresh seconds={5} />}
      <AuditList {...audits} inUse={scores.flatMap(({ judge }) => judge.split(" + "))} />
      <div className="flex flex-wrap items-center justify-between gap-2 pt-2">
        <h2 className="text-[1rem] font-semibold">Against the team's reviews</h2>
        {controls}
      </div>
      {calibrations.length === 0 && (
        <Card title="Calibration">
          <CardNote>
            No judge has decided a run in this period. Once one has, and people review its failures and a
            random share of its passes, this shows how often they agree.
          </CardNote>
        </Card>
      )}
      <div className="grid items-start gap-4 empty:hidden xl:grid-cols-2">
        {calibrations.map((calibration) => (
          <CalibrationCard key={calibration.judge} calibration={calibration} scope={scope} />
        ))}
      </div>
      {scores.length > 0 && <ScoreSpread groups={scores} scope={scope} />}
    </JudgesPage>
  );
}
