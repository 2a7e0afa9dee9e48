import type { ReactNode } from "react";

/** The key that does what its neighbour says. Screen readers get it from `aria-keyshortcuts`. */
export function Key({ children }: { children: string }): ReactNode {
  return (
    <span
      aria-hidden
      data-key={children}
      className="rounded border border-current/30 px-1 font-mono text-[10px] leading-4 before:content-[attr(data-key)] max-md:hidden"
    />
  );
}
