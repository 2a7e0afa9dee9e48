import { testDatabase } from "@crosscheck/db/testing/test-database";
import { expect, it, onTestFinished } from "vitest";
import { openQueues } from "./queue";

// Only a real PostgreSQL can be shared between processes.
it.runIf(process.env.TEST_DATABASE_URL)(
  "opens in several processes that start on a new database at once",
  async () => {
    const database = await testDatabase();
    onTestFinished(() => database.close());
    const errors: unknown[] = [];
    const opened = await Promise.all(
      [1, 2, 3].map(() => openQueues(database, (error) => errors.push(error))),
    );
    expect(await Promise.all(opened.map(({ attempts }) => attempts.take(1)))).toEqual([[], [], []]);
    await Promise.all(opened.map((queues) => queues.close()));
    expect(errors).toEqual([]);
  },
);
