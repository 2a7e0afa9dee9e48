import { labelFields } from "@/ui/label-fields";
import type { OptionField } from "./option-fields";

/** The server names options as a file does, and the form has only their labels. */
export function labelOptions(problem: string, fields: OptionField[]): string {
  const labels = fields.map(({ name, label }): [string, string] => [name, label]);
  const limits = new Map(labels.filter(([name]) => ["min", "max", "count"].includes(name)));
  return labelFields(problem, labels)
    .replace(/(?<=^| )(?:min|max|count)(?=[ ,.])/g, (name) =>
      limits.has(name) ? `“${limits.get(name)}”` : name,
    )
    .replace(/^(.+): (?=“\1”)/, "");
}
