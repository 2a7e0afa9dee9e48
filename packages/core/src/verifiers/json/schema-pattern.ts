import { compilePattern } from "../regex/compile-pattern";
import { type PatternNode, parsePattern } from "./parse-pattern";

/** Trying one atom is far less work than visiting a value. */
const stepsPerAtom = 0.25;

/**
 * A test for a schema's pattern. Zod and Pydantic write lookaheads, which RE2 cannot run, so those patterns are
 * matched here, over all positions at once, and report their work to `spend`.
 */
export function schemaPattern(pattern: string, spend: (steps: number) => void): (text: string) => boolean {
  try {
    const linear = compilePattern(pattern);
    return (text) => linear.matcher(text).find();
  } catch {
    const tree = parsePattern(pattern);
    return (text) => ends(tree, upTo(text.length), { text, spend }).length > 0;
  }
}

interface Search {
  text: string;
  spend(steps: number): void;
}

/** Every position at which `node` can end when it starts at one of `starts`. */
function ends(node: PatternNode, starts: number[], search: Search): number[] {
  search.spend(starts.length * stepsPerAtom);
  if (starts.length === 0) return starts;
  switch (node.kind) {
    case "atom":
      return starts.flatMap((start) => {
        node.pattern.lastIndex = start;
        return node.pattern.test(search.text) ? node.pattern.lastIndex : [];
      });
    case "choice": {
      const follow = (sequence: PatternNode[]): number[] =>
        sequence.reduce((reached, next) => ends(next, reached, search), starts);
      return [...new Set(node.sequences.flatMap(follow))];
    }
    case "look": {
      const behind = node.behind && new Set(ends(node.node, upTo(search.text.length), search));
      const holds = (start: number): boolean =>
        behind ? behind.has(start) : ends(node.node, [start], search).length > 0;
      return starts.filter((start) => holds(start) !== node.negated);
    }
    case "repeat": {
      const reached = new Set<number>();
      let latest = starts;
      for (let count = 0; latest.length > 0; count++) {
        if (count >= node.min) {
          // A position that fewer repeats have reached leads nowhere new.
          latest = latest.filter((position) => !reached.has(position));
          for (const position of latest) reached.add(position);
        }
        latest = count < node.max ? ends(node.node, latest, search) : [];
      }
      return [...reached];
    }
  }
}

function upTo(last: number): number[] {
  return Array.from({ length: last + 1 }, (_, position) => position);
}
