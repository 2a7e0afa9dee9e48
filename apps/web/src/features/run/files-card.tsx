import type { Draft } from "@crosscheck/core/targets/draft";
import { byteLength, plural } from "@crosscheck/core/text/format";
import type { StoredRun } from "@crosscheck/server/runs/get-run";
import { Download } from "lucide-react";
import type { ReactNode } from "react";
import { api } from "@/host/api";
import { buttonClass } from "@/ui/button";
import { Card } from "@/ui/card";

const writers = {
  model: "written by the model",
  pipeline: "saved by the pipeline",
  outside: "supplied with the output",
};

export function FilesCard({ run, draft }: { run: StoredRun; draft: Draft }): ReactNode {
  const place = { attempt: String(run.attempt), draft: String(draft.number) };
  return (
    <Card title="Files" aside="in the run's workspace">
      <ul className="divide-y">
        {draft.files.map(({ path, content, writtenBy }) => (
          <li key={path} className="flex items-center gap-2 px-4 py-2.5">
            <div className="min-w-0 flex-1 text-xs">
              <p className="font-mono">{path}</p>
              <p className="text-muted">
                {plural(byteLength(content), "byte")}, {writers[writtenBy]}
              </p>
            </div>
            <a
              href={api.v1.runs[":id"].file.$path({ param: { id: run.id }, query: { path, ...place } })}
              download
              aria-label={`Download ${path}`}
              title="Download"
              className={buttonClass("plain", true)}
            >
              <Download />
            </a>
          </li>
        ))}
      </ul>
    </Card>
  );
}
