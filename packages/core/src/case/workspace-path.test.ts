import fc from "fast-check";
import { expect, it } from "vitest";
import { workspacePath } from "./workspace-path";

it.each([
  ["~/Desktop/out.md", "Desktop/out.md"],
  ["$HOME/out.md", "out.md"],
  ["C:\\out.md", "out.md"],
  ["%USERPROFILE%\\Desktop\\out.md", "Desktop/out.md"],
  ["file:///tmp/out.md", "tmp/out.md"],
  ["./a//b/../out.md", "a/out.md"],
  ["../../etc/out.md", "_up/_up/etc/out.md"],
  ["out.md:stream\0", "out.md_stream_"],
  ["~/", ""],
])("maps %s to %s", (path, place) => {
  expect(workspacePath(path)).toBe(place);
});

it("keeps every path inside, and maps a mapped path to itself", () => {
  const piece = fc.constantFrom("..", ".", "/", "\\", "~", "$HOME", "C:", "a", " ", "\0", "file://", "_up");
  const paths = fc.array(piece, { maxLength: 12 }).map((pieces) => pieces.join(""));
  fc.assert(
    fc.property(paths, (path) => {
      const place = workspacePath(path);
      expect(place.split("/")).not.toContain("..");
      expect(place).not.toMatch(/^\/|[\\:\0]/);
      expect(workspacePath(place)).toBe(place);
    }),
    { seed: 1, numRuns: 5000 },
  );
});
