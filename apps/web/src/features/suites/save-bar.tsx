import { useRouter } from "next/navigation";
import type { ReactNode } from "react";
import type { FormState } from "@/host/use-form";
import { Button } from "@/ui/button";
import { Submit } from "@/ui/form";
import { Notice } from "@/ui/notice";

interface SaveBarProps<Values extends object> {
  /** After a conflict, its next save overwrites the other change. */
  form: FormState<Values>;
  /** Shown while nothing is edited. */
  children?: ReactNode;
}

export function SaveBar<Values extends object>({ form, children }: SaveBarProps<Values>): ReactNode {
  const router = useRouter();
  const { changed, error, conflict } = form;
  const discard = (): void => {
    form.discard();
    router.refresh();
  };
  return (
    <div className="action-bar">
      <Notice>{conflict ? `${error} What you wrote is still here.` : error}</Notice>
      <div className="flex flex-wrap items-center gap-2">
        <Submit form={form} disabled={!changed}>
          {conflict ? "Save mine over it" : "Save"}
        </Submit>
        {changed ? <Button onClick={discard}>Discard my changes</Button> : children}
        <span role="status" className="ml-auto text-xs text-muted">
          {changed ? "Not saved yet. Saving makes a new version." : ""}
        </span>
      </div>
    </div>
  );
}
