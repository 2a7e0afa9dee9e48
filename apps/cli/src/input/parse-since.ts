import { stat } from "node:fs/promises";
import { InputError } from "@crosscheck/core/input-error";

/** Longer than an agent works on one answer. */
const day = 86_400_000;

/** A day before the answer, which is as old as the file that holds it. A piped answer is new. */
export async function defaultSince(file: string): Promise<number> {
  const stats = file === "-" ? null : await stat(file).catch(() => null);
  return Math.min(stats?.isFile() ? stats.mtimeMs : Infinity, Date.now()) - day;
}

const units: Record<string, number> = { s: 1000, m: 60_000, h: 3_600_000, d: 86_400_000 };

/** A moment in milliseconds, from an age such as `10m`, an ISO 8601 time, or seconds since 1970. */
export function parseSince(text: string, now: number): number {
  const [, amount, unit = ""] = /^(\d+(?:\.\d+)?) ?([smhd])$/.exec(text) ?? [];
  if (amount) return now - Number(amount) * (units[unit] ?? 0);
  if (/^\d{10}$/.test(text)) return Number(text) * 1000;
  // A bare date would otherwise be read as UTC, and a date with a time as local.
  const iso = /^\d{4}-\d\d-\d\d$/.test(text) ? `${text}T00:00` : text.replace(" ", "T");
  const time = isDay(iso.slice(0, 10)) && iso[10] === "T" ? Date.parse(iso) : Number.NaN;
  if (Number.isNaN(time))
    throw new InputError(
      `Cannot read --since "${text}". Give an age such as 10m, 2h or 1d, or a time such as 2026-03-01T09:00Z.`,
    );
  return time;
}

/** `Date` alone would read 30 February as a day in March. */
function isDay(date: string): boolean {
  return new Date(date).toJSON()?.slice(0, 10) === date;
}
