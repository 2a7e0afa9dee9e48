import { requireDatabase } from "@crosscheck/server/platform/has-database";
import { openStorage } from "@crosscheck/server/platform/services";
import { recover as recoverAccount } from "@crosscheck/server/team/recover";
import { serviceOptions } from "../host/service-options";
import { readPassword } from "../input/read-text";

export async function recover({
  email,
  passwordStdin,
}: {
  email: string;
  passwordStdin?: true;
}): Promise<void> {
  const password = passwordStdin && (await readPassword());
  const options = serviceOptions();
  requireDatabase(options.environment);
  const database = await openStorage(options, true);
  const link = await recoverAccount(database, { email, password }).finally(database.close);
  if (!link) return console.log(`The password of ${email} is set, and their sessions have ended.`);
  console.log(
    `This link sets a new password for ${email}. It works once, for a day:\n\n  ${options.environment.publicUrl}${link.path}\n`,
  );
}
