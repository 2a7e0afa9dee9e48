import { eventually } from "./eventually";

const monthAt = (time: number): number => new Date(time).getUTCMonth();

/**
 * Resolves once the next `milliseconds` lie in one month, which is at once except at a month's very end.
 * Budgets start again then by the database's clock, which a test cannot set.
 */
export async function withinOneMonth(milliseconds: number): Promise<void> {
  await eventually(() => monthAt(Date.now()) === monthAt(Date.now() + milliseconds));
}
