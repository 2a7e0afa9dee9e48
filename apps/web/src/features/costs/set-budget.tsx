"use client";

import type { Budget } from "@crosscheck/core/ledger/budget";
import type { Project } from "@crosscheck/server/team/projects";
import type { ReactNode } from "react";
import { api, send } from "@/host/api";
import { DialogButton } from "@/ui/dialog";
import { BudgetDialog } from "./budget-dialog";

export function SetBudget({ project, budget }: { project: Project; budget: Budget | null }): ReactNode {
  return (
    <DialogButton
      aria-label={`Set budget of ${project.name}`}
      dialog={(close) => (
        <BudgetDialog
          title={`Monthly budget of ${project.name}`}
          text="It counts what the project has used so far this month. Leave both fields empty for no budget."
          action="Save"
          budget={budget}
          save={(next) =>
            send(
              api.internal.projects[":id"].budget.$put({ param: { id: project.id }, json: { budget: next } }),
            )
          }
          onClose={close}
        />
      )}
    >
      Set budget
    </DialogButton>
  );
}
