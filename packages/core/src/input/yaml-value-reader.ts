import { isAlias, isMap, isScalar, type ParsedNode, type Scalar } from "yaml";
import { InputError } from "../input-error";
import { limits, megabyte } from "../limits";
import { excerpt } from "../text/format";

type PlaceOf = (offset: number) => string;

/** Under these keys 0.50 is a number. Elsewhere it is somebody's id or value, to be kept as written. */
const numeric = new Set(["checks", "rubric", "usage"]);

/** About what a value takes in memory, beside its text. */
const valueSize = 16;

/**
 * Gives the function that turns the nodes of one file into plain values. The library's own conversion
 * refuses an anchor's hundredth use, however small, and this one counts what aliases add up to.
 */
export function yamlValueReader(allTyped: boolean): (node: ParsedNode | null, placeOf: PlaceOf) => unknown {
  const anchors = new Map<string, { value: unknown; size: number; height: number }>();
  let [size, deepest] = [0, 0];

  function read(
    node: ParsedNode | null,
    placeOf: PlaceOf,
    depth: number,
    typed: boolean,
    parent = "",
  ): unknown {
    if (node === null) return null;
    const refuse = (message: string, at: ParsedNode = node): never => {
      throw new InputError(`${placeOf(at.range[0])}: ${message}`);
    };
    const reach = (level: number, added: number): void => {
      [size, deepest] = [size + added, Math.max(deepest, level)];
      if (level > limits.nesting) refuse(`It is nested deeper than the limit of ${limits.nesting} levels.`);
      if (size > limits.importMegabytes * megabyte)
        refuse(
          `With its aliases written out the file is larger than the limit of ${limits.importMegabytes} MB.`,
        );
    };
    if (isAlias(node)) {
      const anchor =
        anchors.get(node.source) ??
        refuse(
          `*${excerpt(node.source, 40)} names no anchor above it. Put text that starts with * in quotes.`,
        );
      reach(depth + anchor.height, anchor.size);
      return anchor.value;
    }
    const before = { size, deepest };
    deepest = depth;
    reach(depth, valueSize + (isScalar(node) ? node.source.length : 0));
    let value: unknown;
    if (isScalar(node)) value = scalarValue(node, typed);
    else if (isMap(node)) {
      const [own, merged] = [new Map<string, unknown>(), [] as [string, unknown][]];
      for (const pair of node.items) {
        if (!isScalar(pair.key)) return refuse("A key must be text. Put text that starts with {{ in quotes.");
        const key = pair.key.source;
        size += key.length;
        if (own.has(key)) refuse(`The key "${excerpt(key, 60)}" stands twice. Keep one.`, pair.key);
        // What is nested in a variable or an expected answer is JSON, in which 0.50 is a number too.
        const isJson = parent === "expected" || (parent === "variables" && !isScalar(pair.value));
        const member = read(pair.value, placeOf, depth + 1, typed || isJson || numeric.has(key), key);
        if (key !== "<<" || pair.key.type !== "PLAIN") own.set(key, member);
        else
          for (const base of [member].flat().reverse())
            for (const entry of Object.entries(base ?? {})) merged.push(entry);
      }
      value = Object.fromEntries([...merged, ...own]);
    } else value = node.items.map((item) => read(item, placeOf, depth + 1, typed, parent));
    if (node.anchor) anchors.set(node.anchor, { value, size: size - before.size, height: deepest - depth });
    deepest = Math.max(deepest, before.deepest);
    return value;
  }
  return (node, placeOf) => read(node, placeOf, 0, allTyped);
}

function scalarValue({ value, source }: Scalar.Parsed, typed: boolean): unknown {
  if (typeof value === "string" || value === null) return value;
  const fitsJson = typeof value === "boolean" || Number.isFinite(value);
  return fitsJson && (typed || String(value) === source) ? value : source;
}
