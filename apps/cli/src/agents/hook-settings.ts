import { InputError } from "@crosscheck/core/input-error";
import { fieldsOf, listOf } from "@crosscheck/core/parse/loose-json";
// The package's main entry is UMD, which cannot be bundled.
import {
  applyEdits,
  createScanner,
  findNodeAtLocation,
  type JSONPath,
  modify,
  type ParseError,
  parse,
  parseTree,
} from "jsonc-parser/lib/esm/main.js";

/** The settings' text with Crosscheck's hook set to `command`, or without it for null. The rest stays as written. */
export function withHook(settings: string, event: string, command: string | null): string {
  const mark = settings.startsWith("\uFEFF") ? "\uFEFF" : "";
  let text = settings.slice(mark.length).trim() ? settings.slice(mark.length) : "{}\n";
  const groups = groupsOf(text, event);
  const indent = /^[ \t]+(?=")/m.exec(text)?.[0] ?? "  ";
  const formattingOptions = { insertSpaces: indent[0] === " ", tabSize: indent.length };
  const set = (path: JSONPath, value: unknown): void => {
    text = applyEdits(text, modify(text, path, value, { formattingOptions }));
  };

  const own = groups.flatMap((group, at) =>
    listOf(group.hooks).flatMap((hook, index) =>
      /crosscheck\S* hook run\b/.test(String(hook.command))
        ? [{ path: ["hooks", event, at, "hooks", index], hook }]
        : [],
    ),
  );
  if (command === null) {
    if (own.length === 0) return settings;
    for (const { path } of own.reverse()) {
      text = without(text, path);
      // What is left empty goes too: the group, the event and `hooks`.
      for (const [inner, outer] of [
        [4, 3],
        [2, 2],
        [1, 1],
      ]) {
        if (nodeAt(text, path.slice(0, inner))?.children?.length === 0)
          text = without(text, path.slice(0, outer));
      }
    }
  } else if (own.length === 0) set(["hooks", event, -1], { hooks: [{ type: "command", command }] });
  else for (const { path, hook } of own) if (hook.command !== command) set([...path, "command"], command);
  return mark + text;
}

function groupsOf(text: string, event: string): ReturnType<typeof listOf> {
  const errors: ParseError[] = [];
  const settings: unknown = parse(text, errors);
  if (errors[0])
    throw new InputError(`line ${text.slice(0, errors[0].offset).split("\n").length} is not valid JSON`);
  const isObject = (value: unknown): boolean => fieldsOf(value) === value && !Array.isArray(value);
  const { hooks = {} } = fieldsOf(settings);
  if (!isObject(settings) || !isObject(hooks))
    throw new InputError('the settings and their "hooks" must be objects');
  const { [event]: groups = [] } = fieldsOf(hooks);
  if (!Array.isArray(groups)) throw new InputError(`"hooks.${event}" must be a list`);
  return listOf(groups);
}

function nodeAt(text: string, path: JSONPath): ReturnType<typeof parseTree> {
  const root = parseTree(text);
  return root && findNodeAtLocation(root, path);
}

/** Takes out a value and one comma. The library's own removal takes the comments beside it too. */
function without(text: string, path: JSONPath): string {
  const value = nodeAt(text, path);
  const node = value?.parent?.type === "property" ? value.parent : value;
  if (!node) return text;
  const siblings = node.parent?.children ?? [];
  const space = /\r?\n[ \t]*$/.exec(text.slice(0, node.offset))?.[0] ?? "";
  const end = node.offset + node.length;
  // A line comment before it still needs a line's end.
  const lead = /^,?\r?\n/.test(text.slice(end)) ? space.length : 0;
  const edits = [{ offset: node.offset - lead, length: node.length + lead, content: "" }];
  const beforeComma = siblings[siblings.indexOf(node) - 1] ?? (siblings.length > 1 ? node : null);
  if (beforeComma) {
    const scanner = createScanner(text, true);
    scanner.setPosition(beforeComma.offset + beforeComma.length);
    scanner.scan();
    edits.push({ offset: scanner.getTokenOffset(), length: 1, content: "" });
  }
  return applyEdits(text, edits);
}
