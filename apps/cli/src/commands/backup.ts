import { plural } from "@crosscheck/core/text/format";
import { backUp, restore as restoreFile } from "@crosscheck/server/admin/backups";
import { serviceOptions } from "../host/service-options";

function contents({ run = 0, call = 0, endpoint = 0 }: Record<string, number>): {
  held: string;
  hasKeys: boolean;
} {
  return { held: `${plural(run, "run")} and ${plural(call, "call")}`, hasKeys: endpoint > 0 };
}

const secretNote =
  "Endpoint keys stay encrypted: they open only with the same CROSSCHECK_SECRET, or secret.key in the data directory.";

export async function backup(file: string): Promise<void> {
  const { held, hasKeys } = contents(await backUp(serviceOptions(), file));
  console.log(`Backed up ${held} to ${file}.${hasKeys ? `\n${secretNote}` : ""}`);
}

export async function restore(file: string): Promise<void> {
  const { held, hasKeys } = contents(await restoreFile(serviceOptions(), file));
  console.log(
    `Restored ${held}. Unfinished runs go on when a worker starts.${hasKeys ? `\n${secretNote}` : ""}`,
  );
}
