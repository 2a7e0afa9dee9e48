import { expect, it, onTestFinished } from "vitest";
import { connectTo } from "../database";
import { emptyPglite } from "../testing/empty-pglite";
import { migrationsDir } from "../testing/test-database";
import { giveWay } from "./give-way";
import { engineOver } from "./open-embedded";

it("lets a reader's statements follow each other, but not for ever", async () => {
  const options = { migrationsDir, onError: console.error };
  const database = await connectTo(await engineOver(await emptyPglite()), "embedded", options);
  onTestFinished(database.close);
  const readsBeforeTurn = async (reads) => {
    let done = 0;
    const reading = (async () => {
      for (; done < reads; done++) await database.pool.query("SELECT 1");
    })();
    const before = await giveWay(database).then(() => done);
    await reading;
    return before;
  };
  expect(await readsBeforeTurn(0)).toBe(0);
  expect(await readsBeforeTurn(5)).toBe(5);
  expect(await readsBeforeTurn(200)).toBeLessThan(200);
});
