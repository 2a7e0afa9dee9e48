"use client";

import { limits } from "@crosscheck/core/limits";
import { formatNumber } from "@crosscheck/core/text/format";
import type { SuiteHead } from "@crosscheck/server/suites/find-suite";
import clsx from "clsx";
import { FileSpreadsheet } from "lucide-react";
import { type ReactNode, useRef, useState } from "react";
import { Button } from "@/ui/button";
import { FileImport } from "./file-import";
import type { Readers } from "./use-import";

export function ImportForm({ into, readers }: { into: SuiteHead | null; readers: Readers }): ReactNode {
  const picker = useRef<HTMLInputElement>(null);
  const [chosen, setChosen] = useState<{ file: File; key: number } | null>(null);
  const [over, setOver] = useState(false);
  const choose = (file: File | undefined): void => file && setChosen({ file, key: (chosen?.key ?? 0) + 1 });
  return (
    <>
      <section
        aria-label="File"
        className={clsx(
          "flex items-center gap-3 rounded-lg border border-dashed px-4",
          chosen ? "py-2.5" : "flex-col py-14 text-center",
          over ? "border-accent bg-accent-soft" : "border-edge bg-surface",
        )}
        onDragOver={(event) => {
          event.preventDefault();
          setOver(true);
        }}
        onDragLeave={() => setOver(false)}
        onDrop={(event) => {
          event.preventDefault();
          setOver(false);
          choose(event.dataTransfer.files[0]);
        }}
      >
        <FileSpreadsheet className={clsx("shrink-0 text-muted", chosen ? "size-4" : "size-8")} />
        {chosen ? (
          <p className="min-w-0 flex-1 truncate text-sm font-medium">{chosen.file.name}</p>
        ) : (
          <div className="max-w-lg space-y-1">
            <h2 className="text-[1rem] font-semibold">Drop a file of tasks here</h2>
            <p className="text-muted">
              CSV, TSV, XLSX, JSON, JSON Lines or YAML, with a case in each row, or a promptfoo configuration.
              You see how it is read before anything is saved.
            </p>
            <p className="text-xs text-muted">
              Up to {formatNumber(limits.cases)} cases and {limits.savedMegabytes} MB.
            </p>
          </div>
        )}
        <Button variant={chosen ? "plain" : "primary"} onClick={() => picker.current?.click()}>
          {chosen ? "Choose another" : "Choose a file"}
        </Button>
        <input
          ref={picker}
          type="file"
          hidden
          aria-label="File of cases"
          onChange={({ target }) => {
            choose(target.files?.[0]);
            target.value = "";
          }}
        />
      </section>
      {chosen && <FileImport key={chosen.key} file={chosen.file} into={into} readers={readers} />}
    </>
  );
}
