import { examine } from "@crosscheck/server/admin/examine";
import { exitCodes } from "../exit-codes";
import { serviceOptions } from "../host/service-options";
import { statusLabel } from "../terminal/colours";
import { printable } from "../terminal/printable";

export async function doctor({ repair, json }: { repair?: true; json?: true }): Promise<void> {
  const checks = [];
  for await (const check of examine(serviceOptions(), repair ?? false)) {
    checks.push(check);
    if (!json) console.log(`${statusLabel(check.status, 8)} ${printable(`${check.name}: ${check.message}`)}`);
  }
  const healthy = checks.every(({ status }) => status !== "failed");
  if (json) console.log(JSON.stringify({ healthy, checks }));
  process.exitCode = healthy ? exitCodes.passed : exitCodes.failed;
}
