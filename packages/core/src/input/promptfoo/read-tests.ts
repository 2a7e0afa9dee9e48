import { parseJson } from "../../parse/parse-json";
import { refuseManyCases } from "../read-rows";
import { csvTests } from "./csv-tests";
import { Entry } from "./entry";
import type { FileName, Reading } from "./reading";

/** A test with all that it inherits. */
export interface Test {
  at: Entry;
  vars: Map<string, Entry>;
  assertions: Entry[];
  metadata: [string, Entry][];
  field(key: string): Entry;
  option(key: string): Entry;
}

const fields = [
  "description",
  "vars",
  "assert",
  "options",
  "threshold",
  "metadata",
  "providerOutput",
  "prompts",
  "providers",
];
const options = [
  "prefix",
  "suffix",
  "transform",
  "postprocess",
  "transformVars",
  "rubricPrompt",
  "provider",
  "disableVarExpansion",
  "disableDefaultAsserts",
];

type Layer = Pick<Test, "at" | "assertions"> & { vars: [string, Entry][] };

export async function readTests(reading: Reading, config: Entry): Promise<Test[]> {
  const layers = async (entries: Entry[]): Promise<Layer[]> =>
    reading.each(entries, async (at) => [await layerOf(reading, at)]);
  const listed = async (list: Entry): Promise<Layer[]> =>
    layers(await reading.each(list.items(), (entry) => testsAt(reading, entry)));
  const [shared] = await layers(await reading.load(config.get("defaultTest")));
  const blank = (at: Entry): Layer[] => [{ at: at.with({}), vars: [], assertions: [] }];

  const [tests, scenarios] = [config.get("tests"), config.get("scenarios")];
  const stacks = (tests.items().length > 0 || scenarios.isSet ? await listed(tests) : blank(config)).map(
    (test) => [test],
  );
  await reading.each(await reading.load(scenarios), async (scenario) => {
    reading.only(scenario, "a scenario", ["config", "tests"], ["description"]);
    const own = scenario.get("tests").isSet ? await listed(scenario.get("tests")) : blank(scenario);
    const sets = await listed(scenario.get("config"));
    refuseManyCases(stacks.length + sets.length * own.length, scenario.place);
    for (const data of sets) for (const test of own) stacks.push([data, test]);
    return [];
  });
  return reading.each(stacks, async (own) => {
    const test = merged(shared, own, config);
    return [{ ...test, assertions: await withoutSets(reading, test) }];
  });
}

function merged(shared: Layer | undefined, own: Layer[], config: Entry): Test {
  const all = shared ? [shared, ...own] : own;
  const at = own.at(-1)?.at ?? config;
  const last = (pick: (layer: Entry) => Entry, among = all): Entry =>
    among.map((layer) => pick(layer.at)).findLast(({ isSet }) => isSet) ?? pick(at);
  const option = (key: string): Entry => last((layer) => layer.get("options").get(key));
  return {
    at,
    vars: new Map(all.flatMap(({ vars }) => vars)),
    assertions: (option("disableDefaultAsserts").value === true ? own : all).flatMap(
      ({ assertions }) => assertions,
    ),
    metadata: all.flatMap((layer) => layer.at.get("metadata").members()),
    field: (key) => last((layer) => layer.get(key), key === "description" ? own : all),
    option,
  };
}

async function layerOf(reading: Reading, at: Entry): Promise<Layer> {
  if (!at.isMap) at.refuse('A test must be an object, with "vars" or "assert".');
  reading.only(at, "a test", fields, ["name", "id"]);
  reading.only(at.get("options"), "a test's options", options, ["timeout", "disableConversationVar"]);
  at.get("metadata").members();
  const given = at.get("vars");
  const folder = reading.folders.get(at.file) ?? "";
  const sets = given.isMap
    ? [given]
    : await reading.each(given.items(), async (item) => {
        const files = await reading.paths(item, folder + `${item.value}`.replace(/^file:\/\//, ""));
        return reading.each(files, async ({ path }) => [await reading.parse(item, path)]);
      });
  const vars = sets.flatMap((set) => set.members());
  const misplaced = vars.find(([name, { value }]) => name === "assert" && Array.isArray(value));
  misplaced?.[1].refuse(
    '"assert" stands among the vars, where nothing would check it. Indent it as "vars" is.',
  );
  return { at, vars, assertions: await reading.load(at.get("assert")) };
}

/** Where nothing is scored, a set passes when all its assertions do, so they can stand in its place. */
function withoutSets(reading: Reading, test: Test): Promise<Entry[]> {
  return reading.each(test.assertions, (at) => {
    if (at.get("type").value !== "assert-set") return [at];
    reading.only(at, "an assert-set", ["type", "assert"], ["metric", "description", "name"]);
    if (test.field("threshold").isSet)
      at.refuse("An assert-set in a test with a threshold is not supported.");
    return at.get("assert").items();
  });
}

async function testsAt(reading: Reading, entry: Entry): Promise<Entry[]> {
  const path = entry.isMap ? entry.get("path") : entry;
  if (typeof path.value !== "string") return [entry];
  if (entry.isMap) reading.only(entry, "a generator of tests", ["path", "config"]);
  return reading.each(await reading.paths(path, path.value), (file) => testsIn(reading, entry, file));
}

async function testsIn(reading: Reading, entry: Entry, file: FileName): Promise<Entry[]> {
  const { path, extension, isCode } = file;
  if (isCode && !reading.host.machine) {
    reading.leaveOut(entry, `Each test that ${path} makes`);
    return [];
  }
  if (isCode) {
    const config = entry.get("config");
    const made = await reading.call(
      entry,
      file,
      "generate_tests",
      config.isSet ? [await reading.inline(config)] : [],
    );
    if (!Array.isArray(made)) return entry.refuse(`${path} gave no list of tests.`);
    return made.map((test, index) => Entry.at(`${path}, test ${index + 1}`, test));
  }
  if (!/^(?:csv|jsonl?|ya?ml)$/.test(extension))
    entry.refuse(`Tests in ${path} are not supported. Use YAML, JSON, JSONL or CSV.`);
  const { name, text } = await reading.read(entry, path);
  reading.folders.set(name, path.replace(/[^/]*$/, ""));
  if (extension === "csv") return csvTests(reading, name, text);
  if (extension !== "jsonl") return reading.load(await reading.parse(entry, path));
  return reading.each([...text.split("\n").entries()], ([index, line]) => {
    const place = `${name}, line ${index + 1}`;
    return line.trim() === "" ? [] : [Entry.at(place, parseJson(line, place), name)];
  });
}
