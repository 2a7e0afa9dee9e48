import { rubricName } from "@crosscheck/core/judge/rubric";
import { notFound } from "next/navigation";
import type { ReactNode } from "react";
import { readQuery, type ScreenProps } from "@/host/query";
import { requireSession } from "@/host/session";
import { EmptyState } from "@/ui/empty-state";
import { Page } from "@/ui/page";

import { RubricEditor } from "./rubric-editor";

/** Edits the rubric in the path, or makes a new one, which starts as a copy of `from`. */
export async function EditRubricScreen(props: ScreenProps): Promise<ReactNode> {
  const session = await requireSession();
  const [{ id }, { version, from }] = await Promise.all([props.params, readQuery(props)]);
  const name = id && version ? `${id}@${version}` : (id ?? from);
  const detail = name ? await session.rubric(name) : null;
  if ((name && !detail) || (id && !detail?.stored)) notFound();
  const start = detail?.rubric ?? null;
  return (
    <Page
      parent={{ href: "/judges/rubrics", label: "Rubrics" }}
      title={id ? `Edit ${start?.id}` : "New rubric"}
    >
      {session.actor.role === "viewer" ? (
        <EmptyState title="Viewers cannot edit rubrics" text="Ask an admin for the member role." />
      ) : (
        <RubricEditor
          start={start}
          replaces={id && detail ? detail.current : null}
          keptAs={id ? `rubric-${id}` : `new-rubric-${start ? rubricName(start) : ""}`}
          models={(await session.models()).models}
          verifiers={session.verifiers().map((verifier) => ({ id: verifier.id, title: verifier.title }))}
        />
      )}
    </Page>
  );
}
