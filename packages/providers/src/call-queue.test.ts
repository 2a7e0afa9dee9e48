import { expect, it } from "vitest";
import { CallQueue, mostSkips } from "./call-queue";

const never = new AbortController().signal;

/** The order in which callers get one place, when the first holds it while the others arrive. */
async function served(...names: string[]) {
  const line = new CallQueue(1);
  const order: string[] = [];
  await Promise.all(
    names.map(async (name) => {
      const caller = {
        loads: name.startsWith("hosted") ? null : name[0],
        priority: name.endsWith("!") ? 0 : -1,
      };
      const leave = await line.join(caller, never);
      order.push(name);
      leave();
    }),
  );
  return order;
}

it("serves all who want the loaded model before it changes to another", async () => {
  expect(await served("a1", "b1", "a2", "c1", "b2", "a3")).toEqual(["a1", "a2", "a3", "b1", "b2", "c1"]);
});

it("keeps the order of arrival where nothing is loaded", async () => {
  expect(await served("hosted a", "hosted b", "hosted a2")).toEqual(["hosted a", "hosted b", "hosted a2"]);
});

it("lets the urgent go first, by model among themselves", async () => {
  expect(await served("a1", "a2", "b1!", "c1!", "b2!")).toEqual(["a1", "b1!", "b2!", "c1!", "a2"]);
});

it("passes nobody over for ever", async () => {
  expect((await served("a", "b", ...Array(200).fill("a!"))).indexOf("b")).toBe(mostSkips + 1);
});

it("forgets a caller that leaves, and frees a place once", async () => {
  const line = new CallQueue(1);
  const caller = { loads: null, priority: 0 };
  const leaving = new AbortController();
  const leave = await line.join(caller, never);
  const [second, third] = [line.join(caller, leaving.signal), line.join(caller, never)];
  void line.join(caller, never);
  leaving.abort("left");
  await expect(second).rejects.toBe("left");
  leave();
  leave();
  await third;
  expect(line.waiting).toBe(1);
});
