import { expect, it } from "vitest";
import { createLog } from "./log";

it("writes an error as one line of JSON, without any secret", () => {
  const lines = [];
  const log = createLog(
    "warn",
    { OPENAI_API_KEY: 'sk-"one"-two', HOME: "/home/someone" },
    { write: (line) => lines.push(line) },
  );
  const cause = new Error(
    "postgresql://app:hunter2@db/app refused\nAuthorization: Bearer abc.def at /join?token=xyz9",
  );
  const error = Object.assign(new Error('sk-"one"-two in /home/someone', { cause }), {
    code: "E1",
    client: { password: "hunter3" },
  });
  log.info("left out");
  log.error({ error }, "Failed");
  expect(lines).toHaveLength(1);
  expect(lines[0]).not.toMatch(/hunter|abc\.def|xyz9|sk-|\n./);
  expect(JSON.parse(lines[0])).toMatchObject({
    level: "error",
    msg: "Failed",
    error: {
      code: "E1",
      message: "[hidden] in /home/someone",
      cause: { message: expect.stringContaining("app:[hidden]@db") },
    },
  });
});
