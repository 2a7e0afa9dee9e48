import { formatNumber, plural } from "@crosscheck/core/text/format";

export function percent(part: number, whole: number): string {
  if (whole === 0) return "–";
  const rounded = Math.round((part / whole) * 1000) / 10;
  // One failure in thousands must not read as none.
  if (rounded === 0 && part > 0) return "<0.1%";
  return rounded === 100 && part < whole ? ">99.9%" : `${rounded}%`;
}

/** Each unit, in milliseconds, with the count from which the next takes over. */
const units = [
  ["ms", 1, 1000],
  ["s", 1000, 100],
  ["min", 60_000, 100],
  ["h", 3_600_000, 48],
] as const;

export function formatDuration(milliseconds: number): string {
  const [name, size] = units.find(([, size, most]) => milliseconds < size * most) ?? ["d", 86_400_000];
  const count = Math.max(0, milliseconds / size);
  return `${formatNumber(count < 10 && size > 1 ? Math.round(count * 10) / 10 : Math.round(count))}\u00a0${name}`;
}

export function formatBytes(bytes: number): string {
  if (bytes < 1000) return plural(bytes, "byte");
  if (bytes >= 999e6) return `${(bytes / 1e9).toFixed(1)} GB`;
  return bytes < 999e3 ? `${Math.round(bytes / 1e3)} KB` : `${Math.round(bytes / 1e6)} MB`;
}
