import type { ReactNode } from "react";

/** Fields that most people leave alone. `note` says, while they are folded away, that some are filled. */
export function Fold({
  title,
  note,
  children,
}: {
  title: string;
  note: string | false;
  children: ReactNode;
}): ReactNode {
  return (
    <details>
      <summary className="w-fit rounded-sm text-sm text-muted hover:text-ink">
        {title}
        {note && ` (${note})`}
      </summary>
      <div className="mt-3 space-y-3">{children}</div>
    </details>
  );
}
