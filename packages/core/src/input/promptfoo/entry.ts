import { isAlias, isMap, isNode, isScalar, isSeq, LineCounter, parseDocument } from "yaml";
import type { z } from "zod";
import { InputError } from "../../input-error";
import { limits } from "../../limits";
import { fieldsOf, stringOf } from "../../parse/loose-json";
import { parseInput } from "../../parse/parse-input";
import { readYamlValues } from "../read-yaml-values";

type Path = (string | number)[];

interface Origin {
  file: string;
  root: unknown;
  placeOf(path: Path): string;
}

/** A value of a configuration that knows where it was written. Its members have their `$ref`s followed. */
export class Entry {
  readonly value: unknown;
  private readonly origin: Origin;
  private readonly path: Path;

  private constructor(value: unknown, origin: Origin, path: Path = []) {
    [this.value, this.origin, this.path] = [value, origin, path];
  }

  /** Of a YAML or JSON text. */
  static parse(text: string, file: string): Entry {
    const [first, second] = readYamlValues(text, file, { typed: true });
    if (second) throw new InputError(`${file} holds several YAML documents. Keep one.`);
    const root = first?.value;
    return new Entry(root, { file, root, placeOf: lineFinder(text, file) });
  }

  /** Of a value whose parts all have one place, such as a row. */
  static at(place: string, value: unknown, file = ""): Entry {
    return new Entry(value, { file, root: value, placeOf: () => place });
  }

  get place(): string {
    return this.origin.placeOf(this.path);
  }

  get file(): string {
    return this.origin.file;
  }

  get isSet(): boolean {
    return this.value !== undefined && this.value !== null;
  }

  get isMap(): boolean {
    return this.isSet && typeof this.value === "object" && !Array.isArray(this.value);
  }

  get(key: string | number): Entry {
    let member = this.member(key);
    for (let hops = 0; hops < limits.nesting; hops++) {
      const target = member.referred();
      if (!target) break;
      const { $ref: _, ...beside } = fieldsOf(member.value);
      member = target.isMap ? target.with({ ...fieldsOf(target.value), ...beside }) : target;
    }
    return member;
  }

  /** Another value in this one's place. */
  with(value: unknown): Entry {
    return new Entry(value, this.origin, this.path);
  }

  /** A list's items, a lone value as its only one, or none. */
  items(): Entry[] {
    if (Array.isArray(this.value)) return this.value.map((_, index) => this.get(index));
    return this.isSet ? [this] : [];
  }

  members(): [key: string, member: Entry][] {
    if (this.isSet && !this.isMap) this.refuse(`${this.name} must hold keys and values.`);
    return Object.keys(fieldsOf(this.value)).map((key) => [key, this.get(key)]);
  }

  /** The value with every `$ref` in it followed. */
  json(depth = 0, left = { values: limits.context / 10 }): unknown {
    if (--left.values < 0) this.refuse("With its $refs followed, the value is too large.");
    if (depth > limits.nesting) this.refuse("A $ref leads back to itself.");
    if (Array.isArray(this.value)) return this.items().map((item) => item.json(depth + 1, left));
    if (!this.isMap) return this.value;
    return Object.fromEntries(this.members().map(([key, member]) => [key, member.json(depth + 1, left)]));
  }

  /** Undefined where it is not set. */
  as<Value>(schema: z.ZodType<Value>): Value | undefined {
    return this.isSet ? parseInput(schema, this.json(), `${this.place}: ${this.name} is invalid`) : undefined;
  }

  refuse(message: string): never {
    throw new InputError(`${this.place}: ${message}`);
  }

  private get name(): string {
    const key = this.path.findLast((part) => typeof part === "string");
    return key === undefined ? "It" : `"${key}"`;
  }

  private member(key: string | number): Entry {
    const fields = fieldsOf(this.value);
    return new Entry(Object.hasOwn(fields, key) ? fields[key] : undefined, this.origin, [...this.path, key]);
  }

  /** A `$ref` that leads nowhere in the file may be a JSON Schema's own, and stays. */
  private referred(): Entry | undefined {
    const pointer = stringOf(fieldsOf(this.value).$ref);
    if (!pointer?.startsWith("#/")) return undefined;
    const target = pointer
      .slice(2)
      .split("/")
      .map((key) => key.replaceAll("~1", "/").replaceAll("~0", "~"))
      .reduce((at: Entry, key) => at.member(key), new Entry(this.origin.root, this.origin));
    return target.isSet ? target : undefined;
  }
}

/** A path that leaves what is written, such as into a merged key, has the line of its last step that is. */
function lineFinder(text: string, file: string): Origin["placeOf"] {
  const lineCounter = new LineCounter();
  const document = parseDocument(text, { lineCounter, uniqueKeys: false });
  return (path) => {
    let node: unknown = document.contents;
    let offset = document.contents?.range[0] ?? 0;
    for (const key of path) {
      if (isAlias(node)) node = node.resolve(document);
      const pair = isMap(node)
        ? node.items.find((item) => isScalar(item.key) && item.key.source === `${key}`)
        : undefined;
      node = isSeq(node) ? node.items[Number(key)] : pair?.value;
      const start = pair?.key ?? node;
      if (isNode(start)) offset = start.range?.[0] ?? offset;
    }
    return `${file}, line ${lineCounter.linePos(offset).line}`;
  };
}
