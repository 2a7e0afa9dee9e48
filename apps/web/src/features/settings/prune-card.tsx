"use client";

import { plural } from "@crosscheck/core/text/format";
import type { PruneReport } from "@crosscheck/server/admin/prune-drafts";
import { type ReactNode, useState } from "react";
import { api, send } from "@/host/api";
import { useForm } from "@/host/use-form";
import { Button } from "@/ui/button";
import { Card } from "@/ui/card";
import { Dialog } from "@/ui/dialog";
import { InputField } from "@/ui/field";
import { Form, FormError } from "@/ui/form";
import { formatBytes } from "@/ui/format";
import { Notice } from "@/ui/notice";

function describe({ dryRun, runs, bytes, inReview }: PruneReport): string {
  const drafts = `${formatBytes(bytes)} of text from ${plural(runs, "run")}`;
  const found =
    runs === 0
      ? "There is nothing to prune."
      : dryRun
        ? `This removes ${drafts}, for good.`
        : `Pruned ${drafts}.`;
  return inReview === 0
    ? found
    : `${found} ${plural(inReview, "old run is", "old runs are")} still in review, and kept.`;
}

export function PruneCard(): ReactNode {
  const [report, setReport] = useState<PruneReport | null>(null);
  const prune = (days: string, dryRun: boolean): Promise<PruneReport> =>
    send(api.internal.prune.$post({ json: { days: Number(days), dryRun } }));
  const form = useForm({
    initial: { days: "90" },
    send: ({ days }) => prune(days, true),
    after: setReport,
    refresh: false,
    stays: true,
  });
  const { busy, error, values } = form;
  const asking = report?.dryRun && report.runs > 0;
  return (
    <Card title="Prune old drafts">
      <Form form={form} className="space-y-3 p-4 text-sm">
        <p className="max-w-2xl text-muted">
          Drafts and their files take most of the space. Pruning removes their text, and keeps each run's
          task, verdict, findings, scores, reviews and calls, so no total changes. You see how much would go
          before anything does.
        </p>
        <div className="flex items-end gap-2">
          <InputField
            label="Older than, in days"
            className="w-36"
            type="number"
            required
            min={0}
            max={36_500}
            {...form.field("days")}
          />
          <Button type="submit" busy={busy && !asking}>
            Find old drafts
          </Button>
        </div>
        {!asking && <Notice tone={error ? "error" : "info"}>{error ?? (report && describe(report))}</Notice>}
      </Form>
      {asking && (
        <Dialog
          title={`Prune drafts older than ${plural(Number(values.days), "day")}?`}
          text={describe(report)}
          onClose={() => setReport(null)}
        >
          <p className="text-sm text-muted">
            A pruned run cannot be reviewed, resumed or checked again. To keep a copy, run{" "}
            <code className="text-ink">crosscheck backup</code> first.
          </p>
          <FormError form={form} />
          <div className="flex justify-end gap-2">
            <Button onClick={() => setReport(null)}>Keep them</Button>
            <Button
              variant="danger"
              busy={busy}
              onClick={() => form.perform(() => prune(values.days, false), setReport)}
            >
              Prune {plural(report.runs, "run")}
            </Button>
          </div>
        </Dialog>
      )}
    </Card>
  );
}
