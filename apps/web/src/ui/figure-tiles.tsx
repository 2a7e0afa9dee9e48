import clsx from "clsx";
import type { CSSProperties, ReactNode } from "react";
import { Link } from "./link";

export interface Figure {
  label: string;
  value: ReactNode;
  /** Its value in the period before. */
  before?: ReactNode;
  /** A second figure that it should not be read without. */
  beside?: string | null;
  notes: (string | false)[];
  /** The rows behind it. */
  href: string;
}

/** Shrinks a figure that would else break in a narrow tile. A digit is about five eighths as wide as it is high. */
function fitted(value: ReactNode): CSSProperties {
  if (typeof value !== "string") return {};
  const longest = Math.max(1, ...value.split(" ").map(({ length }) => length));
  return { fontSize: `min(var(--text-2xl), ${Math.floor(160 / longest)}cqi)` };
}

export function FigureTiles({ figures }: { figures: Figure[] }): ReactNode {
  // Either way the tiles fill their rows.
  const columns =
    figures.length === 6 ? "max-lg:*:last:col-span-2 lg:grid-cols-3 xl:flex xl:*:basis-0" : "lg:grid-cols-5";
  return (
    <div className={`grid grid-cols-2 gap-3 ${columns}`}>
      {figures.map(({ label, value, before, beside, notes, href }) => (
        <Link
          key={label}
          href={href}
          className={clsx(
            "@container rounded-lg border bg-surface px-4 py-3 hover:border-edge max-lg:first:col-span-2",
            notes.length > 1 ? "grow-4" : "grow-3",
          )}
        >
          <span className="block text-sm text-muted">{label}</span>
          <span className="block text-2xl/8 font-semibold tracking-tight tabular-nums" style={fitted(value)}>
            {value}
          </span>
          {before && <span className="block text-xs tabular-nums">{before} the period before</span>}
          <span className="block text-xs whitespace-pre-line text-muted">
            {notes.filter(Boolean).join("\n")}
          </span>
          {beside && <span className="block text-xs font-medium tabular-nums">{beside}</span>}
        </Link>
      ))}
    </div>
  );
}
