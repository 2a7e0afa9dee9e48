import { InputError } from "@crosscheck/core/input-error";
import { parseInput } from "@crosscheck/core/parse/parse-input";
import { Refusal } from "@crosscheck/server/platform/refusal";
import { openStorage } from "@crosscheck/server/platform/services";
import { accountSchema } from "@crosscheck/server/team/accounts";
import { createApiKey } from "@crosscheck/server/team/api-keys";
import { createFirstAdmin } from "@crosscheck/server/team/first-admin";
import { serviceOptions } from "../host/service-options";
import { readPassword } from "../input/read-text";

export async function init({ email, json }: { email: string; json?: true }): Promise<void> {
  const account = parseInput(accountSchema, { email, password: await readPassword() });
  const database = await openStorage(serviceOptions(), true);
  try {
    const admin = await createFirstAdmin(database, account);
    const key = await createApiKey({ database }, admin, { name: "init" });
    if (!json) console.error(`Created the admin ${admin.email}. Keep this API key: it is not shown again.`);
    console.log(JSON.stringify(key));
  } catch (error) {
    throw error instanceof Refusal ? new InputError(error.message) : error;
  } finally {
    await database.close();
  }
}
