import { type ReactNode, useRef } from "react";
import { Button } from "@/ui/button";

interface CasesFileCardProps {
  /** The path that the suite gives. */
  wanted: string | undefined;
  chosen: File | null;
  onChoose(file: File): void;
}

/** A browser cannot open the file that lies beside a suite, so the user hands it over. */
export function CasesFileCard({ wanted, chosen, onChoose }: CasesFileCardProps): ReactNode {
  const picker = useRef<HTMLInputElement>(null);
  return (
    <section
      aria-label="The suite's cases"
      className="flex flex-wrap items-center gap-3 rounded-lg border bg-surface px-4 py-2.5 text-sm"
    >
      <p className="min-w-0 flex-1 basis-48">
        This suite takes its cases from <span className="font-medium">{chosen?.name ?? wanted}</span>.
      </p>
      <Button variant={chosen ? "plain" : "primary"} onClick={() => picker.current?.click()}>
        {chosen ? "Choose other cases" : "Choose that file"}
      </Button>
      <input
        ref={picker}
        type="file"
        hidden
        aria-label="File that the suite names"
        onChange={({ target }) => {
          if (target.files?.[0]) onChoose(target.files[0]);
          target.value = "";
        }}
      />
    </section>
  );
}
