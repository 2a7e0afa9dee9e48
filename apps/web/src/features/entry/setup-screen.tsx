import type { ReactNode } from "react";
import { readQuery, type ScreenProps } from "@/host/query";
import { hostPages } from "@/host/session";
import { AccountForm } from "./account-form";
import { EntryFrame, SpentLink } from "./entry-frame";

export async function SetupScreen(props: ScreenProps): Promise<ReactNode> {
  const { token = "" } = await readQuery(props);
  if (!(await (await hostPages()).isSetupToken(token))) {
    return <SpentLink text="It has been used already, or is not the whole link that the server printed." />;
  }
  return (
    <EntryFrame title="Create the first admin" text="The account lives on this server. No mail is sent.">
      <AccountForm route="setup" submit="Create account" token={token} />
    </EntryFrame>
  );
}
