// @ts-expect-error Nunjucks declares no types for its parts. Its main entry would bring the compiler.
import nunjucksFilters from "nunjucks/src/filters.js";
// @ts-expect-error As above.
import nunjucksParser from "nunjucks/src/parser.js";
import { limits } from "../../limits";
import type { Values } from "./reading";

type Part = "left" | "right" | "target" | "val" | "name" | "args" | "cond" | "body" | "arr" | "expr" | "key";

interface Node extends Record<Part, Node> {
  typename: string;
  value: unknown;
  children: Node[];
  targets: Node[];
  else_: Node | null;
  ops: { type: string; expr: Node }[];
}

type Operation = (...values: never[]) => unknown;

/** Those that take and give plain data, and look up no name that the template chooses. */
const filterNames =
  "abs capitalize d default dump e escape first float int join last length list lower replace round safe string title truncate upper urlencode wordcount";
const filters = new Map<string, Operation>([
  ...filterNames.split(" ").map((name): [string, Operation] => [name, nunjucksFilters[name]]),
  // Nunjucks's own take quadratic time, and believe an object's "length".
  ["trim", (text: string) => text.trim()],
  [
    "reverse",
    (value: unknown) =>
      typeof value === "string" ? itemsOf(value).reverse().join("") : itemsOf(value).reverse(),
  ],
  ["load", (text: string) => JSON.parse(text)],
]);

const operators = new Map<string, Operation>(
  Object.entries<(a: number, b: number) => unknown>({
    Add: (a, b) => a + b,
    Sub: (a, b) => a - b,
    Mul: (a, b) => a * b,
    Div: (a, b) => a / b,
    Mod: (a, b) => a % b,
    Concat: (a, b) => `${a}${b}`,
    // biome-ignore lint/suspicious/noDoubleEquals: Nunjucks compares loosely.
    "==": (a, b) => a == b,
    // biome-ignore lint/suspicious/noDoubleEquals: Nunjucks compares loosely.
    "!=": (a, b) => a != b,
    "===": (a, b) => a === b,
    "!==": (a, b) => a !== b,
    "<": (a, b) => a < b,
    ">": (a, b) => a > b,
    "<=": (a, b) => a <= b,
    ">=": (a, b) => a >= b,
    In: (a, b: unknown) =>
      typeof b === "string" || Array.isArray(b) ? b.includes(a as never) : Object.hasOwn(Object(b), a),
  }),
);

const mostSteps = 1_000_000;
const charactersPerStep = 100;

const itemsOf = (value: unknown): unknown[] =>
  typeof value === "string" || Array.isArray(value) ? [...value] : [];

/** About the length of a value once it is written out, where a list may hold one list many times over. */
function sizeOf(value: unknown, known: WeakMap<object, number>): number {
  if (typeof value !== "object" || value === null) return typeof value === "string" ? value.length : 1;
  const size =
    known.get(value) ??
    Object.entries(value).reduce((sum, [key, member]) => sum + key.length + sizeOf(member, known), 1);
  known.set(value, size);
  return size;
}

/**
 * Renders the part of Nunjucks that is only data: values, filters, conditions and loops. It compiles nothing,
 * calls nothing that a template names and reads only a value's own members, so a stranger's file is safe in it.
 */
export function interpretNunjucks(template: string, values: Values): string {
  let steps = 0;
  const sizes = new WeakMap<object, number>();

  function run(node: Node, scope: Map<string, unknown>): unknown {
    const result = evaluate(node, scope);
    const size = sizeOf(result, sizes);
    steps += 1 + size / charactersPerStep;
    if (steps > mostSteps || size > limits.context)
      throw new Error("it makes too much text or takes too many steps");
    return result;
  }

  function evaluate(node: Node, scope: Map<string, unknown>): unknown {
    const of = (part: Node | null): unknown => (part ? run(part, scope) : "");
    const apply = (operation: Operation | undefined, name: string, input: unknown[]): unknown =>
      operation ? operation(...(input as never[])) : refuse(name);
    switch (node.typename) {
      case "Root":
      case "NodeList":
      case "Output":
        return node.children.map((child) => `${of(child) ?? ""}`).join("");
      case "TemplateData":
      case "Literal":
        return node.value instanceof RegExp ? refuse("a regular expression") : node.value;
      case "Symbol":
        return scope.get(`${node.value}`);
      case "Group":
        return node.children.map(of).at(-1);
      case "Array":
        return node.children.map(of);
      case "LookupVal": {
        const [target, key] = [Object(of(node.target)), `${of(node.val)}`];
        return Object.hasOwn(target, key) ? target[key] : undefined;
      }
      case "Filter": {
        const name = `${node.name.value}`;
        const input = node.args.children.map(of);
        // A third argument of join names a member, which it would read from a prototype too.
        if (name === "join" && input.length > 2) return refuse("join by a member");
        const result = apply(filters.get(name), `the filter "${name}"`, input);
        return result instanceof String ? `${result}` : result;
      }
      case "If":
      case "InlineIf":
        return of(of(node.cond) ? node.body : node.else_);
      case "And":
        return of(node.left) && of(node.right);
      case "Or":
        return of(node.left) || of(node.right);
      case "Not":
        return !of(node.target);
      case "Neg":
        return -Number(of(node.target));
      case "Is":
        if (node.right.value !== "defined" && node.right.value !== "undefined") return refuse("this test");
        return (of(node.left) === undefined) === (node.right.value === "undefined");
      case "Compare":
        return node.ops.reduce(
          (left, { type, expr }) => apply(operators.get(type), type, [left, of(expr)]),
          of(node.expr),
        );
      case "Set":
        for (const { value } of node.targets)
          scope.set(`${value}`, of((node.value as Node | null) ?? node.body.body));
        return "";
      case "For":
        return loop(node, of(node.arr), scope) ?? of(node.else_);
      default:
        if (node.typename === "FunCall") return refuse("a call of a function");
        return operators.has(node.typename)
          ? apply(operators.get(node.typename), "", [of(node.left), of(node.right)])
          : refuse(node.typename);
    }
  }

  function loop({ name, body }: Node, over: unknown, outer: Map<string, unknown>): string | null {
    const isPair = name.typename === "Array";
    const items = isPair && !Array.isArray(over) ? Object.entries(over ?? {}) : itemsOf(over);
    const { length } = items;
    const scope = new Map(outer);
    steps += outer.size;
    const texts = items.map((item, index0) => {
      if (!isPair) scope.set(`${name.value}`, item);
      else for (const [at, part] of name.children.entries()) scope.set(`${part.value}`, Object(item)[at]);
      const [index, revindex] = [index0 + 1, length - index0];
      const ends = { first: index0 === 0, last: index === length };
      scope.set("loop", { index, index0, revindex, revindex0: revindex - 1, length, ...ends });
      return run(body, scope);
    });
    // What a loop sets holds after it for the names that were set before it.
    const bound = ["loop", ...(isPair ? name.children : [name]).map(({ value }) => value)];
    for (const key of outer.keys()) if (!bound.includes(key)) outer.set(key, scope.get(key));
    return length > 0 ? texts.join("") : null;
  }

  return `${run(nunjucksParser.parse(template), new Map(Object.entries(values)))}`;
}

function refuse(what: string): never {
  throw new Error(`${what} is rendered only by "crosscheck suite run"`);
}
