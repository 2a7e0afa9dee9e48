import { InputError } from "@crosscheck/core/input-error";
import { formatPrice } from "@crosscheck/core/ledger/format-price";
import { priceSchema } from "@crosscheck/core/ledger/price";
import type { PriceBook, PriceOverride } from "@crosscheck/core/ledger/price-book";
import { parseInput } from "@crosscheck/core/parse/parse-input";
import type { Database } from "@crosscheck/db/database";
import { createPriceBook } from "@crosscheck/providers/prices/create-price-book";
import { hostOf } from "@crosscheck/providers/sdk/load-listing";
import { z } from "zod";
import { type Actor, requireRole } from "../platform/actor";
import { modelIdSchema } from "../platform/model-id-schema";
import { Refusal } from "../platform/refusal";
import type { Services } from "../platform/services";
import { logAction } from "../team/audit-log";
import { priceColumns, storedPrice } from "./price-columns";

/** In the order in which they were set. */
async function loadOverrides({ prisma }: Database): Promise<PriceOverride[]> {
  const rows = await prisma.price.findMany({
    select: { model: true, price: true, from: true },
    orderBy: { id: "asc" },
  });
  return rows.map(({ model, price, from }) => ({ model, price: storedPrice(price), from: from.getTime() }));
}

/** Gives the price in force for a model: the team's own, or else the catalogue's. */
export async function loadPriceBook({
  database,
  environment,
}: Pick<Services, "database" | "environment">): Promise<PriceBook> {
  const priceOf = createPriceBook(await loadOverrides(database));
  const saved = await database.prisma.endpoint.findMany({
    select: { name: true, kind: true, url: true, vendor: true },
  });
  return async (model, at) => {
    if (model.vendor !== undefined) return priceOf(model, at);
    // The model has not been opened, and its endpoint may be down. The settings tell its vendor all the same.
    const serves = ({ name, kind }: { name: string; kind: string }): boolean =>
      kind !== "ollama" && model.id.startsWith(`${name}/`);
    const row = saved.find(serves);
    const url = row?.url ?? environment.endpoints.find(serves)?.url;
    return priceOf({ ...model, vendor: row?.vendor ?? (url && (await hostOf(url))) }, at);
  };
}

const changeSchema = z.object({
  model: modelIdSchema,
  price: priceSchema.nullable(),
  from: z.iso.datetime({ offset: true, error: "Give the day from which the price applies." }).nullish(),
});

/** Applies from `from`, or from now. Calls already booked keep the price that they had. */
export async function setPrice(
  { database, notices }: Services,
  actor: Actor,
  input: z.input<typeof changeSchema>,
): Promise<void> {
  requireRole(actor, "admin", "set prices");
  const { model, price, from } = parseInput(changeSchema, input);
  if (from && Date.parse(from) < Date.now())
    throw new InputError(
      "That day has passed, and booked calls keep their price. Give a later day, or none for now.",
    );
  const start = from ? new Date(from) : new Date();
  const later = from ? `, from ${start.toISOString()}` : "";
  await database.prisma.$transaction(async (tx) => {
    await tx.price.create({
      data: { model, price: priceColumns(price).price, from: start, setById: actor.id },
    });
    await logAction(
      tx,
      actor,
      "Set a price",
      `${model}: ${price ? formatPrice(price) : "no price of our own"}${later}`,
    );
  });
  notices.publish({ type: "prices" });
}

/** Withdraws a price that is waiting for its day, with any that it had replaced for that day. */
export async function cancelPrice({ database, notices }: Services, actor: Actor, id: string): Promise<void> {
  requireRole(actor, "admin", "set prices");
  await database.prisma.$transaction(async (tx) => {
    const row = /^\d{1,9}$/.test(id) ? await tx.price.findUnique({ where: { id: Number(id) } }) : null;
    if (!row) throw new Refusal(404, "There is no such change of price. It may have been cancelled already.");
    const { model, from } = row;
    if (from <= new Date())
      throw new Refusal(409, "That price has come into force. Set another in its place.");
    await tx.price.deleteMany({ where: { model, from } });
    await logAction(tx, actor, "Cancelled a price", `${model}, from ${from.toISOString()}`);
  });
  notices.publish({ type: "prices" });
}
