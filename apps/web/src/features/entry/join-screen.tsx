import type { Role } from "@crosscheck/server/platform/actor";
import type { ReactNode } from "react";
import { readQuery, type ScreenProps } from "@/host/query";
import { currentSession, hostPages } from "@/host/session";
import { Link } from "@/ui/link";
import { Notice } from "@/ui/notice";
import { AccountForm } from "./account-form";
import { EntryFrame, SpentLink } from "./entry-frame";

const invitedAs: Record<Role, string> = {
  viewer: "a viewer, who can read runs, reviews and costs",
  member: "a member, who can run tasks and review the results",
  admin: "an admin, who can run tasks, review, and manage the team and its models",
};

export async function JoinScreen(props: ScreenProps): Promise<ReactNode> {
  const { token = "" } = await readQuery(props);
  const purpose = await (await hostPages()).linkPurpose(token);
  if (!purpose)
    return <SpentLink text="It has been used, has expired or is cut short. Ask an admin for a new one." />;
  const actor = (await currentSession())?.actor;
  const misdirected = actor && !("email" in purpose && purpose.email === actor.email) && (
    <Notice tone="warning">
      You are signed in as {actor.email}. If this link is for someone else, pass it on: it works only once.
    </Notice>
  );
  if ("email" in purpose) {
    return (
      <EntryFrame title="Choose a new password" text="You will be signed out everywhere else.">
        {misdirected}
        <AccountForm route="join" submit="Set password" token={token} email={purpose.email} />
      </EntryFrame>
    );
  }
  return (
    <EntryFrame
      title="Join the team"
      text={`You are invited as ${invitedAs[purpose.role]}.`}
      footer={
        !actor && (
          <>
            Have an account already?{" "}
            <Link href="/sign-in" className="link">
              Sign in
            </Link>
          </>
        )
      }
    >
      {misdirected}
      <AccountForm route="join" submit="Create account" token={token} />
    </EntryFrame>
  );
}
