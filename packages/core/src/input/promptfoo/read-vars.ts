import { fieldsOf } from "../../parse/loose-json";
import { excerpt } from "../../text/format";
import { refuseManyCases } from "../read-rows";
import type { Entry } from "./entry";
import type { Test } from "./read-tests";
import { envNames, fileName, isCredential, isFile, type Reading, type Values } from "./reading";

/** The values of each case that a test stands for. A list of texts, or a glob, makes a case for each. */
export async function readVars(reading: Reading, test: Test, prompt: string): Promise<Values[]> {
  const expands =
    !test.option("disableVarExpansion").value &&
    !/^(?:1|true|yes)$/i.test(reading.env.PROMPTFOO_DISABLE_VAR_EXPANSION ?? "");
  const vars = await transformedVars(reading, test);
  if (!vars) return [];
  let sets: [string, Entry][][] = [[]];
  for (const [name, entry] of vars) {
    const { value } = entry;
    let choices = expands && Array.isArray(value) && typeof value[0] === "string" ? entry.items() : [entry];
    if (expands && isFile(value) && !fileName(value).isCode)
      choices = (await reading.paths(entry, value)).map(({ path }) => entry.with(`file://${path}`));
    const code = choices.find((choice) => isFile(choice.value) && fileName(choice.value).isCode);
    if (code && !reading.host.machine) {
      reading.leaveOut(code, `Each test with the variable "${name}"`);
      return [];
    }
    refuseManyCases(sets.length * choices.length, test.at.place);
    sets = sets.flatMap((set) => choices.map((choice): [string, Entry][] => [...set, [name, choice]]));
  }
  return reading.each(sets, async (set) => {
    const values = new Map<string, unknown>(set.map(([name, entry]) => [name, entry.json() ?? null]));
    const loaded = await reading.each(set, async ([name, entry]) => {
      const value = await loadVar(reading, entry, [name, prompt, Object.fromEntries(values)]);
      values.set(name, typeof value === "string" ? value.replace(/\n$/, "") : value);
      return [name];
    });
    return loaded.length < set.length ? [] : [resolved(reading, set, Object.fromEntries(values))];
  });
}

/** Null where the test is left out. */
async function transformedVars(reading: Reading, test: Test): Promise<Test["vars"] | null> {
  const entry = test.option("transformVars");
  if (!entry.isSet) return test.vars;
  if (!reading.host.machine) {
    reading.leaveOut(entry, "Each test with transformVars");
    return null;
  }
  const vars = Object.fromEntries([...test.vars].map(([name, own]) => [name, own.json()]));
  const made = await reading.host.machine
    .transform(`${entry.value}`, { vars, context: { prompt: {}, uuid: crypto.randomUUID() } })
    .catch((error: Error) => entry.refuse(`transformVars failed: ${excerpt(error.message, 300)}`));
  if (!entry.with(made).isMap) entry.refuse("transformVars must give an object.");
  return new Map([...test.vars, ...entry.with(made).members()]);
}

async function loadVar(reading: Reading, entry: Entry, input: unknown[]): Promise<unknown> {
  const { value } = entry;
  if (typeof value === "string" && value.startsWith("package:")) entry.refuse("package: is not supported.");
  if (!isFile(value)) return entry.json() ?? null;
  const file = fileName(reading.withEnv(entry, value));
  const { path, extension } = file;
  if (file.isCode) {
    const { output, error } = fieldsOf(await reading.call(entry, file, "get_var", input));
    if (typeof output !== "string")
      return entry.refuse(`${path} gave no "output"${error ? `: ${error}` : "."}`);
    return extension === "py" ? output.trim() : output;
  }
  if (/^(?:pdf|png|jpe?g|gif|webp|bmp|svg|mp[34]|wav|m4a|ogg|webm|mov)$/.test(extension))
    entry.refuse(`A variable from a .${extension} file is not supported. Only text can be sent.`);
  if (/^ya?ml$/.test(extension)) return JSON.stringify((await reading.parse(entry, path)).value);
  return (await reading.read(entry, path)).text.trim();
}

const mostLevels = 5;

/** A variable may be a template over the others. One that names something unknown, or a key, stays as it is. */
function resolved(reading: Reading, set: [string, Entry][], values: Values): Values {
  const isKnown = (name: string): boolean => name === "env" || Object.hasOwn(values, name);
  const texts = set.filter(([name]) => typeof values[name] === "string" && /\{[{%#]/.test(values[name]));
  for (let level = 0; level < mostLevels; level++)
    for (const [name] of texts)
      values[name] = `${values[name]}`.replace(/\{\{\s*(\w+)\s*\}\}/, (tag, other: string) =>
        Object.hasOwn(values, other) ? `${values[other]}` : tag,
      );
  const rendered = texts.map(([name, entry]) => {
    const text = `${values[name]}`;
    const bound = [...text.matchAll(/\{%-?\s*(?:for|set)\s+(\w+)/g)].map(([, own]) => own);
    const used = [...text.matchAll(/\{\{\s*([a-z_]\w*)|\{%\s*if\s+([a-z_]\w*)/gi)].map(
      ([, a, b]) => a ?? b ?? "",
    );
    const stays =
      used.some((other) => !isKnown(other) && !bound.includes(other)) ||
      envNames(text).some(isCredential) ||
      /\{%[^%]*$|\{\{[^}]*$|\{#[^#]*$/m.test(text);
    return [name, stays ? text : reading.render(entry, text, values)];
  });
  return { ...values, ...Object.fromEntries(rendered) };
}
