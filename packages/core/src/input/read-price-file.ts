import { z } from "zod";
import { InputError } from "../input-error";
import { freePrice, priceSchema } from "../ledger/price";
import type { PriceOverride } from "../ledger/price-book";
import { parseInput } from "../parse/parse-input";
import { excerpt, formatNumber } from "../text/format";
import { plainSpaces } from "../text/plain-text";
import { readYamlValues } from "./read-yaml-values";

const maxCharacters = 100_000;

const example = 'Write one entry a model, such as "ollama/qwen3:8b: free".';

const datedSchema = z.looseObject(
  {
    from: z
      .union([z.iso.date(), z.iso.datetime({ offset: true })], "Write a date such as 2026-03-01.")
      .optional(),
  },
  'A price is "free", {"inputPerMillion", "outputPerMillion"} or {"perHour"}.',
);

/** Reads JSON or YAML that gives each model a price, `free`, or a list of prices with a `from` date. */
export function readPriceFile(text: string, name: string): PriceOverride[] {
  if (text.length > maxCharacters)
    throw new InputError(`${name} is longer than the limit of ${formatNumber(maxCharacters)} characters.`);
  const documents = readYamlValues(plainSpaces(text).replace(/\r\n?/g, "\n"), name);
  const models = documents.length === 1 ? documents[0]?.value : null;
  if (typeof models !== "object" || models === null || Array.isArray(models))
    throw new InputError(`${name} holds no prices. ${example}`);
  return Object.entries(models).flatMap(([model, entries]) => {
    const heading = `${name} has a bad entry for "${excerpt(model, 80)}"`;
    if (!/^[^\s/]+\/\S+$/.test(model.trim()))
      throw new InputError(`${heading}. Name a model as provider/name. ${example}`);
    return [entries].flat().map((entry: unknown) => {
      const free = typeof entry === "string" && entry.trim().toLowerCase() === "free";
      const { from, ...price } = parseInput(datedSchema, free ? freePrice : entry, heading);
      return { model, price: parseInput(priceSchema, price, heading), from: from ? Date.parse(from) : 0 };
    });
  });
}
