import { formatGit, type GitState } from "@crosscheck/core/batches/git-state";
import type { ReactNode } from "react";

export function GitLabel({ git }: { git: GitState | null }): ReactNode {
  return (
    git && (
      <span title={git.commit ?? undefined} className="block max-w-64 truncate font-mono text-xs text-muted">
        {formatGit(git)}
      </span>
    )
  );
}
