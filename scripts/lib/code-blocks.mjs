import { readFileSync } from "node:fs";
import { join } from "node:path";
import { root } from "./run.mjs";

/** @typedef {{ heading: string, language: string, file: string | undefined, text: string }} CodeBlock */

/**
 * A page's fenced blocks, each with the heading above it. `file` is the fence's `title="NAME"`.
 * @param {string} page A path from the checkout's root.
 * @returns {CodeBlock[]}
 */
export function codeBlocks(page) {
  const parts = /^#+ (?<title>.+)|^ *(?<fence>`{3,}|~{3,})(?<info>.*)\n(?<text>[\s\S]*?)^ *\k<fence>/gm;
  let heading = "";
  return [...readFileSync(join(root, page), "utf8").matchAll(parts)].flatMap(({ groups }) => {
    const { title, info = "", text = "" } = groups ?? {};
    heading = title ?? heading;
    if (title) return [];
    return { heading, language: info.split(" ")[0] ?? "", file: /title="(.+)"/.exec(info)?.[1], text };
  });
}
