import { existsSync, readdirSync, readFileSync } from "node:fs";
import { dirname, join } from "node:path";
import { fileURLToPath } from "node:url";
import { expect, test } from "vitest";

const root = fileURLToPath(new URL("..", import.meta.url));

const pages = ["docs", "packages/core/src/verifiers"]
  .flatMap((folder) =>
    readdirSync(join(root, folder), { recursive: true }).map((path) => join(folder, `${path}`)),
  )
  .filter((path) => path.endsWith(".md"))
  .concat("README.md", "CHANGELOG.md");

function prose(path: string): string {
  return readFileSync(join(root, path), "utf8").replace(/^(`{3,})[\s\S]*?^\1/gm, "");
}

/** As GitHub makes them. */
function anchors(path: string): string[] {
  return [...prose(path).matchAll(/^#+ (.+)/gm)].map(([, heading = ""]) =>
    heading
      .toLowerCase()
      .replace(/[^\p{L}\p{N} _-]/gu, "")
      .replaceAll(" ", "-"),
  );
}

function leadsSomewhere(page: string, link: string): boolean {
  const [file, anchor] = link.split("#");
  const target = file ? join(dirname(page), file) : page;
  return existsSync(join(root, target)) && (!anchor || anchors(target).includes(anchor));
}

test("every link in the manual leads to a file and a heading", () => {
  const links = pages.flatMap((page) =>
    [
      ...prose(page)
        .replace(/`[^`\n]*`/g, "")
        .matchAll(/\]\((?![a-z]+:)([^)\s]+)\)/g),
    ].map(([, link = ""]) => ({ page, link })),
  );
  expect(links).not.toEqual([]);
  expect(links.filter(({ page, link }) => !leadsSomewhere(page, link))).toEqual([]);
});
