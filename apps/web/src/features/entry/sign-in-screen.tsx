import { redirect } from "next/navigation";
import type { ReactNode } from "react";
import { readQuery, type ScreenProps } from "@/host/query";
import { currentSession, hostPages } from "@/host/session";
import { AccountForm } from "./account-form";
import { EntryFrame } from "./entry-frame";

export async function SignInScreen(props: ScreenProps): Promise<ReactNode> {
  const { next: wanted = "/" } = await readQuery(props);
  // Only a path on this server: "//host" and "/\host" would lead elsewhere.
  const next = /^\/(?:[a-z][\w\-/?&=%.:+]*)?$/.test(wanted) ? wanted : "/";
  if (await currentSession()) redirect(next);
  if (await (await hostPages()).needsFirstAdmin()) {
    return (
      <EntryFrame
        title="There is no account yet"
        text="Open the one-time link that the server printed when it started. It creates the first admin."
      />
    );
  }
  return (
    <EntryFrame
      title="Sign in"
      footer={
        <>
          Forgot your password? Ask an admin for a link, or run{" "}
          <code className="text-xs whitespace-nowrap text-ink">crosscheck recover</code> on the server.
        </>
      }
    >
      <AccountForm route="sign-in" submit="Sign in" next={next} />
    </EntryFrame>
  );
}
