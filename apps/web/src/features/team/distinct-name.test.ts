import { expect, it } from "vitest";
import { distinctName } from "./distinct-name";

it("adds the email only to a name that two people have", () => {
  const members = ["Admin", "Admin", "Viewer"].map((name, id) => ({ id, name, email: `${id}@example.com` }));
  expect(members.map((member) => distinctName(member, members))).toEqual([
    "Admin (0@example.com)",
    "Admin (1@example.com)",
    "Viewer",
  ]);
});
