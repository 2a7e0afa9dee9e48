import { formatGit, type GitState } from "@crosscheck/core/batches/git-state";
import type { ReactNode } from "react";

export function GitLabel({ git }: { git: GitState | null }): ReactNode {
  return (
    git && (
      <span
        title={git.commit ?? undefined}
        className="block font-mono text-xs whitespace-normal text-muted wrap-anywhere"
      >
        {formatGit(git)}
      </span>
    )
  );
}
