import { z } from "zod";
import { fieldsOf } from "../../parse/loose-json";
import { mapTexts } from "../../parse/map-texts";
import type { Entry } from "./entry";
import type { ModelProvider, ModelProviders } from "./model-provider";
import { type Environment, envNames, fileName, isFile, type Reading, type Values } from "./reading";

const scalars = z.record(z.string(), z.coerce.string());

const httpSchema = z.object({
  url: z.string().regex(/^(?:https?:\/\/|\{\{)/, "Give an address that starts with http:// or https://."),
  method: z.string().default("GET"),
  headers: scalars.default({}),
  queryParams: scalars.default({}),
  body: z.unknown().optional(),
  transformRequest: z.string().optional(),
  transformResponse: z.string().optional(),
  validateStatus: z.string().optional(),
  maxRetries: z.int().min(0).max(10).optional(),
});

const refusedInHttp = [
  ...["request", "useHttps", "multipart", "tools", "tool_choice", "transformToolsFormat"],
  ...["session", "sessionParser", "sessionSource", "stateful", "auth", "signatureAuth", "tls"],
];

export type HttpProvider = z.infer<typeof httpSchema>;

/** An application, which only the user's own machine calls. */
export type Application = { config: Values; env: Environment } & (
  | { kind: "echo" }
  | { kind: "http"; http: HttpProvider }
  | { kind: "exec"; command: string }
  | { kind: "file"; path: string; name: string | null }
);

export interface Provider {
  /** As the file writes it, which may be an address or a command. */
  id: string;
  label: string | undefined;
  /** Its name as a target, which is neither. */
  name: string;
  prompts: Entry;
  /** Applied in turn to its replies, before a test's own. */
  transforms: string[];
  hasOwnTransform: boolean;
  /** With neither of these it is left out. */
  target?: ModelProvider["target"];
  application?: Application;
}

interface Written {
  at: Entry;
  id: string;
  options: Entry;
  env: Environment;
}

/** A provider is its id, an object with an `id`, or an object under its id. */
function written(reading: Reading, entry: Entry, isReplaced = false): Written {
  const [only, second] = entry.isMap ? entry.members() : [];
  const isKeyed = only && !second && only[0] !== "id" && only[1].isMap && only[0] !== "config";
  const options = isKeyed ? only[1] : entry.isMap ? entry : entry.with({});
  const at = entry.isMap && !isKeyed ? entry.get("id") : entry;
  const id = isKeyed ? only[0] : (at.as(z.string()) ?? entry.refuse('The provider has no "id".'));
  reading.only(options, "a provider", ["id", "label", "config", "prompts", "transform", "env"], ["delay"]);
  const env = withVariables(reading, options.get("env"));
  const fills = reading.host.machine && !(isReplaced && envNames(id).some((name) => env[name] === undefined));
  return { at, id: fills ? reading.withEnv(at, id, env) : id, options, env };
}

/** The environment with what an `env` key adds. */
export function withVariables(reading: Reading, env: Entry): Environment {
  const own = env.members().filter(([, entry]) => entry.isSet);
  const fill = (entry: Entry): string =>
    reading.host.machine ? reading.withEnv(entry, `${entry.value}`) : `${entry.value}`;
  return { ...reading.env, ...Object.fromEntries(own.map(([name, entry]) => [name, fill(entry)])) };
}

async function configOf(reading: Reading, options: Entry): Promise<Entry> {
  const config = options.get("config");
  return isFile(config.value) ? ((await reading.load(config))[0] ?? config) : config;
}

export async function readProviders(
  reading: Reading,
  list: Entry,
  models: ModelProviders,
): Promise<Provider[]> {
  const { machine } = reading.host;
  const names = new Set<string>();
  return reading.each(await reading.load(list), async (entry) => {
    const { at, id, options, env } = written(reading, entry, machine?.given.producers);
    const config = await configOf(reading, options);
    const label = options.get("label").as(z.coerce.string());
    reading.providers.set(id, entry);
    if (label && !reading.providers.has(label)) reading.providers.set(label, entry);
    const transform = options.get("transform").as(z.string());
    const kind =
      /^(?:echo$|https?(?=$|:\/\/)|exec(?=:)|file(?=:\/\/)|python(?=:))/.exec(id)?.[0] ??
      (fileName(id).isCode || id.startsWith("{{") ? "file" : null);
    const base =
      label && !label.includes("://") ? label : (kind ?? id.replace(/:(?:chat|messages|completion):/, ":"));
    const provider = {
      id,
      label,
      name: freeName(base, names),
      prompts: options.get("prompts"),
      hasOwnTransform: Boolean(transform),
    };
    const leftOut = (why: string): Provider[] => {
      reading.leaveOut(at, `The provider "${provider.name}"`, why);
      return [{ ...provider, transforms: [] }];
    };
    if (machine?.given.producers) return leftOut("--producer is given");
    if (transform) requireCode(reading, options.get("transform"));
    if (kind && !machine)
      return leftOut("only a file on your own machine may name an address, a command or code");
    if (kind) {
      const application = await readApplication(reading, { at, id, options, env }, config);
      return [{ ...provider, application, transforms: transform ? [transform] : [] }];
    }
    const model = await models.read(at, id, config, env);
    if (!model) return leftOut("it has an address of its own. An admin can add that as an endpoint");
    if (!machine && (transform || model.target.tools)) return leftOut("its replies are transformed by code");
    return [{ ...provider, target: model.target, transforms: [model.reshape ?? [], transform ?? []].flat() }];
  });
}

/** Refuses a transform that could not run. */
export function requireCode(reading: Reading, entry: Entry): void {
  const code = entry.as(z.string());
  if (code?.startsWith("package:")) entry.refuse("package: is not supported.");
  const runner = reading.host.verifiers.find(({ transform }) => transform);
  const problem = code && runner?.options.safeParse({ code }).error?.issues[0]?.message;
  if (problem) entry.refuse(problem);
}

async function readApplication(
  reading: Reading,
  { at, id, env }: Written,
  entry: Entry,
): Promise<Application> {
  const codeKeys = ["transformRequest", "transformResponse", "responseParser", "validateStatus"];
  const members = await reading.each(entry.members(), async ([key, member]) => {
    const isCode = codeKeys.includes(key);
    if (isCode) requireCode(reading, member);
    const value = isCode ? member.value : await reading.inline(member);
    return [[key, mapTexts(value, (text) => reading.withEnv(member, text, env))] as const];
  });
  const config: Values = Object.fromEntries(members);
  if (id === "echo") return { kind: "echo", config, env };
  if (id.startsWith("exec:")) return { kind: "exec", command: id.slice(5).trim(), config, env };
  if (/^https?(?:$|:)/.test(id)) {
    const known = [...Object.keys(httpSchema.shape), "responseParser"];
    reading.allBut(entry, "the config of an HTTP provider", known, refusedInHttp);
    const given = { url: id, transformResponse: config.responseParser, ...config };
    if (config.body === undefined && !/^get$/i.test(`${config.method}`) && !entry.get("request").isSet)
      at.refuse('An HTTP provider needs a "body", or the method GET.');
    return {
      kind: "http",
      http: entry.with(given).as(httpSchema) ?? at.refuse("It has no url."),
      config,
      env,
    };
  }
  const { path, name, isCode } = fileName(id.replace(/^python:/, ""));
  if (!isCode)
    at.refuse(`The provider ${path} is not supported. A script is JavaScript, TypeScript or Python.`);
  if (config.pythonExecutable)
    entry
      .get("pythonExecutable")
      .refuse('"pythonExecutable" is not supported. Put that Python first on the PATH.');
  await reading.read(at, path);
  return { kind: "file", path, name, config, env };
}

function freeName(wanted: string, taken: Set<string>): string {
  const base =
    wanted
      .replace(/[^\w.-]+/g, "-")
      .replace(/^[^a-z0-9]+|-+$/gi, "")
      .slice(0, 55) || "provider";
  let name = base;
  for (let count = 2; taken.has(name); count++) name = `${base}-${count}`;
  taken.add(name);
  return name;
}

/** The id of the model that grades or embeds. Null where the file names none for this use. */
export async function readGrader(
  reading: Reading,
  given: Entry,
  use: "text" | "embedding",
  models: ModelProviders,
  isForUse: boolean,
): Promise<string | null> {
  const isByUse = ["text", "embedding"].some((key) => key in fieldsOf(given.value));
  if (isByUse) reading.only(given, "a grader", ["text", "embedding"]);
  const [entry] = await reading.load(isByUse ? given.get(use) : given);
  if (!entry) return null;
  const named = written(reading, entry);
  // A bare name means the file's provider of that name, with its address and its key.
  const isBare = !entry.isMap || (isByUse && entry.members().length === 1);
  const same = isBare && reading.providers.get(named.id);
  const { at, id, options, env } = same ? { ...written(reading, same), at: named.at } : named;
  if (!isByUse && !isForUse && /embed/i.test(id) !== (use === "embedding")) return null;
  if (/^(?:echo$|https?\b|exec:|file:|python:)/.test(id))
    at.refuse("A grader that is a service or a script is not supported. Name a model, or pass --judge.");
  const config = await configOf(reading, options);
  const model = await models.read(at, id, config, env);
  if (same && options.get("transform").isSet) at.refuse("A grader with a transform is not supported.");
  for (const [key, member] of config.members())
    if (!/^(?:api|headers|organization|model|num_ctx)/.test(key))
      reading.notes.add(
        `${member.place}: The grader's "${key}" is not used, since a judge has its own settings.`,
      );
  return (
    model?.target.model ?? at.refuse("A stored suite cannot hold this model's address. Name it without one.")
  );
}
