import { InputError } from "../input-error";
import { limits } from "../limits";
import { formatNumber } from "../text/format";

export function refuseManyCases(count: number, place: string): void {
  if (count > limits.cases)
    throw new InputError(
      `${place} has more than the limit of ${formatNumber(limits.cases)} cases. Split it.`,
    );
}

export function refuseManyColumns(count: number, place: string): void {
  if (count > limits.columns)
    throw new InputError(`${place} has more than the limit of ${formatNumber(limits.columns)} columns.`);
}
