import { Download } from "lucide-react";
import type { ReactNode } from "react";
import { api } from "@/host/api";
import { type Query, withQuery } from "@/host/query";
import { buttonClass } from "@/ui/button";

export function ExportLinks({ filter }: { filter: Query }): ReactNode {
  return ["CSV", "JSON"].map((name) => (
    <a
      key={name}
      download
      aria-label={`Export these calls as ${name}`}
      href={withQuery(api.v1.calls.export.$path(), { ...filter, format: name.toLowerCase() })}
      className={buttonClass()}
    >
      <Download /> {name}
    </a>
  ));
}
