// The least that any reader of the logs must do.
import { readdirSync, readFileSync } from "node:fs";
import { join } from "node:path";

const folder = process.argv[2] ?? "";
for (const name of readdirSync(folder)) {
  const log = readFileSync(join(folder, name));
  for (let start = 0, end = log.indexOf(10); end >= 0; start = end + 1, end = log.indexOf(10, start))
    JSON.parse(log.toString("utf8", start, end));
}
