import type { Check } from "../../case/plan";
import { plural } from "../../text/format";
import { leastBytesOf, measuresOf } from "./least-size";
import type { FileOptions } from "./options";
import { substanceTestOf } from "./substance";

/** Names a size only where the size is what the file is held to. `checks` are those of the whole plan. */
export function describeFile({ path, minBytes }: FileOptions, checks: Check[] = []): string {
  const least = minBytes ?? (substanceTestOf(path) ? 0 : leastBytesOf(measuresOf(path, checks)));
  return `a file at ${path}${least > 1 ? ` of at least ${plural(least, "byte")}` : ""}`;
}

/** Words each file check again once the plan is whole, since a count or a length changes its minimum. */
export function restateFiles(checks: Check[]): Check[] {
  return checks.map((check) =>
    check.verifier === "file"
      ? { ...check, asked: describeFile(check.options as FileOptions, checks) }
      : check,
  );
}
