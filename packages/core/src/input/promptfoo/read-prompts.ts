import { z } from "zod";
import { fieldsOf, parsed, stringOf, textOf } from "../../parse/loose-json";
import { mapTexts } from "../../parse/map-texts";
import { excerpt } from "../../text/format";
import { Entry } from "./entry";
import type { Provider } from "./read-providers";
import { envNames, type FileName, isCredential, isFile, type Reading, type Values } from "./reading";

export interface Prompt {
  at: Entry;
  /** Its id as a variant. */
  name: string;
  /** What filters know it by. */
  refs: string[];
  /** A template, or the function that makes one. */
  source: string | FileName;
}

export interface Turn {
  role: "system" | "user" | "assistant";
  content: string;
}

const extensions = /\.(?:txt|md|j2|njk|jsonl?|ya?ml|csv|[cm]?[jt]s|py)(?::[\w$.]+)?$/;

export async function readPrompts(reading: Reading, list: Entry): Promise<Prompt[]> {
  const entries = list.isMap
    ? list.members().map(([raw, label]) => label.with({ id: raw, label: label.value }))
    : list.isSet
      ? list.items()
      : [list.with("{{prompt}}")];
  const prompts = await reading.each(entries, async (at): Promise<Prompt[]> => {
    if (at.isMap) reading.only(at, "a prompt", ["id", "label", "raw", "display"]);
    const [id, raw] = at.isMap
      ? [at.get("id"), at.get("raw")].map((entry) => entry.as(z.string()))
      : [undefined, at.as(z.string())];
    const label = at.get("label").as(z.coerce.string()) ?? at.get("display").as(z.string());
    const text = raw ?? id ?? at.refuse('The prompt has no "raw" or "id".');
    const refs = [label ?? [], id ?? []].flat();
    if (text.startsWith("exec:")) at.refuse("A prompt from exec: is not supported.");
    const isPath =
      isFile(text) ||
      /^\w+:\/\/\S+$/.test(text) ||
      (!/\s|\{\{/.test(text) && (extensions.test(text) || /\/\*/.test(text)));
    if (!isPath)
      return [
        { at, name: label ?? id ?? excerpt(text, 40), refs: label ? refs : [...refs, text], source: text },
      ];
    const files = await reading.paths(at, text);
    return reading.each(files, async (file) => {
      const path = file.path.replace(/^\.\//, "") + (file.name ? `:${file.name}` : "");
      const name = label && files.length > 1 ? `${label}: ${path}` : (label ?? path);
      const sources = await promptsIn(reading, at, file);
      return sources.map((found, index) => ({
        ...found,
        name: sources.length > 1 ? `${name} ${index + 1}` : name,
        refs: [...refs, name, path],
      }));
    });
  });
  const taken = new Set<string>();
  return prompts.map((prompt) => {
    const base = excerpt(prompt.name.replace(/[\p{Cc}\p{Cs}]+/gu, " ").trim(), 90) || "prompt";
    let name = base;
    for (let count = 2; taken.has(name); count++) name = `${base} ${count}`;
    taken.add(name);
    return { ...prompt, name };
  });
}

async function promptsIn(
  reading: Reading,
  at: Entry,
  file: FileName,
): Promise<Pick<Prompt, "at" | "source">[]> {
  const { path, extension, isCode } = file;
  if (isCode && !reading.host.machine) {
    reading.leaveOut(at, `The prompt ${path}`);
    return [];
  }
  if (extension === "py" && !file.name)
    at.refuse(`Name the function that makes the prompt, as in ${path}:create_prompt.`);
  if (!/^(?:txt|md|j2|njk|jsonl?|ya?ml)$/.test(extension) && !isCode)
    at.refuse(`A prompt in a .${extension} file is not supported.`);
  const { name, text } = await reading.read(at, path);
  if (isCode) return [{ at, source: file }];
  const line = (number: number): Entry => Entry.at(`${name}, line ${number}`, null);
  if (extension === "txt" || extension === "jsonl") {
    const separator = reading.env.PROMPTFOO_PROMPT_SEPARATOR || "---";
    const parts = [{ start: 1, lines: [] as string[] }];
    for (const [index, written] of text.split(/\r?\n/).entries()) {
      if (written.trim() !== separator) parts.at(-1)?.lines.push(written);
      if (written.trim() === separator || extension === "jsonl") parts.push({ start: index + 2, lines: [] });
    }
    const found = parts.map(({ start, lines }) => ({ at: line(start), source: lines.join("\n").trim() }));
    return found.some(({ source }) => source)
      ? found.filter(({ source }) => source)
      : at.refuse(`${path} is empty.`);
  }
  // Such a file may be data only once it is rendered.
  const data = /^ya?ml$/.test(extension) ? yamlOf(text) : extension === "json" ? parsed(text) : text;
  const source = typeof data === "object" ? JSON.stringify(await reading.inline(line(1), data)) : text;
  return [{ at: line(1), source }];
}

function yamlOf(text: string): unknown {
  try {
    return Entry.parse(text.replace(/\r\n?/g, "\n"), "").value;
  } catch {
    return text;
  }
}

/** The template of a prompt for one test, which a function makes anew for each. */
export async function templateOf(
  reading: Reading,
  { at, source }: Prompt,
  vars: Values,
  providers: Provider[],
): Promise<string> {
  if (typeof source === "string") return source;
  const made = new Set<string>();
  for (const { id, label } of providers.length > 0 ? providers : [{ id: "", label: undefined }]) {
    const result = await reading.call(at, source, "", [{ vars, provider: { id, label }, config: {} }]);
    const { prompt = result, config } = fieldsOf(result);
    if (Object.keys(fieldsOf(config)).length > 0)
      at.refuse(`A "config" that ${source.path} returns is not supported.`);
    made.add(stringOf(prompt) ?? JSON.stringify(prompt) ?? at.refuse(`${source.path} returned no prompt.`));
  }
  if (made.size > 1)
    at.refuse(`A prompt that differs by provider is not supported. Give each provider its "prompts".`);
  return [...made].join("");
}

/** The prompt as promptfoo hands it to a provider. In one that is JSON, each text is rendered by itself. */
export function renderPrompt(reading: Reading, at: Entry, template: string, vars: Values): string {
  const data = parsed(template);
  const isUnclosed = /\{%[^%]*$|\{\{[^}]*$|\{#[^#]*$/m.test(template) && !/\{%\s*raw\s*%\}/.test(template);
  const prompt =
    data !== template
      ? JSON.stringify(
          mapTexts(data, (text) => reading.render(at, text, vars)),
          null,
          2,
        )
      : isUnclosed
        ? template
        : reading.render(at, template, vars);
  const key = envNames(prompt).find(isCredential);
  return key ? at.refuse(`env.${key} would put a key into reports. Use it only in a provider.`) : prompt;
}

/** What a model is sent: the messages that the prompt spells in JSON or YAML, or else the prompt as the user's. */
export function turnsOf(at: Entry, prompt: string): Turn[] {
  const data = prompt.trim().startsWith("- role:") ? yamlOf(prompt) : parsed(prompt);
  if (typeof data === "string" && /^\s*(?:\[\s*\{\s*"role"|- role:)/.test(prompt))
    at.refuse("Once it is rendered, the chat is not valid JSON or YAML. Write a value as {{ name | dump }}.");
  if (!Array.isArray(data) || !data.some((turn) => "role" in fieldsOf(turn)))
    return [{ role: "user", content: prompt }];
  const turns = data.map((turn): Turn => {
    const { role, content, ...rest } = fieldsOf(turn);
    const media =
      Array.isArray(content) &&
      content.map((part) => fieldsOf(part).type).find((type) => !/text$/.test(`${type}`));
    const [other] = Object.keys(rest);
    if (other || media) at.refuse(`"${other ?? media}" is not supported in a prompt's message.`);
    if (role === "system" || role === "developer") return { role: "system", content: textOf(content) };
    if (role === "user" || role === "assistant") return { role, content: textOf(content) };
    return at.refuse(`The role "${role}" is not supported in a prompt.`);
  });
  return turns.at(-1)?.role === "user"
    ? turns
    : at.refuse("A chat that does not end in the user's message is not supported.");
}

/** Whether a filter's list names something: whole, by a group before a colon, or with a closing star. */
export function isAllowed(filter: Entry, refs: string[]): boolean {
  const matches = (ref: string): boolean =>
    refs.some((own) => own === ref || own.startsWith(ref.endsWith("*") ? ref.slice(0, -1) : `${ref}:`));
  return !filter.isSet || filter.items().some(({ value }) => matches(`${value}`));
}
