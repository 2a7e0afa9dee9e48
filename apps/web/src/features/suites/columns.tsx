import type { ReactNode } from "react";

interface ColumnsProps {
  aside: ReactNode;
  /** Under the left column, and in one column after `aside`. */
  foot?: ReactNode;
  children: ReactNode;
}

/** What is edited, and beside it what comes of that. */
export function Columns({ aside, foot, children }: ColumnsProps): ReactNode {
  return (
    <div className="flex flex-col gap-x-4 gap-y-4 lg:grid lg:grid-cols-[minmax(0,1fr)_24rem] lg:grid-rows-[auto_1fr] lg:items-start">
      <div className="min-w-0 space-y-4">{children}</div>
      <div className="min-w-0 lg:sticky lg:top-6 lg:row-span-2">{aside}</div>
      {foot}
    </div>
  );
}
