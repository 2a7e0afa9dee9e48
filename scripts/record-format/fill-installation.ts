import { listOf } from "@crosscheck/core/testing/scripted-model";
import { eventually } from "@crosscheck/server/testing/test-server";
import type { Models } from "./start-models";

/** The fields of the API's answers that the recording goes on from. */
export interface Answer {
  id: string;
  status: string;
  path: string;
  items: { id: string }[];
  files: { path: string }[];
  budgets?: { project: unknown; limit: unknown }[];
}

export type Send = (method: string, path: string, body?: unknown) => Promise<Answer>;

/** What is stored and no public route shows. The secrets are good for nothing else. */
export const given = {
  password: "correct horse",
  emails: ["admin@example.com", "member@example.com"] as const,
  endpoint: { name: "hosted", apiKey: "test-only-endpoint-key" },
  priced: { model: "hosted/large", price: { inputPerMillion: "2.5", outputPerMillion: "10" } },
  rubric: { id: "house-style", criteria: [{ id: "tone", weight: 2, question: "Is the tone calm?" }] },
  comment: "@Mem Ber it says five,\nand gives four.",
};

export const suiteName = "Shop copy";

export const judgedRun = { task: "List 5 fruits.", producer: "ollama/producer", judge: "ollama/judge" };

/** Leaves one run unfinished, behind a judge that hangs. Gives the ids of the runs, by what each stands for. */
export async function fillInstallation(send: Send, models: Models): Promise<Record<string, string>> {
  const post = (path: string, body: unknown = {}): Promise<Answer> => send("POST", path, body);
  const finished = (path: string): Promise<boolean> =>
    eventually(async () => (await send("GET", path)).status === "finished");

  await post("internal/sign-in", { email: given.emails[0], password: given.password });
  const { path } = await post("internal/invitations", { role: "member" });
  const token = path.split("token=")[1];
  await post("internal/join", { token, email: given.emails[1], name: "Mem Ber", password: given.password });
  const { id: project } = await post("internal/projects", { name: "Shop" });
  await send("PUT", `internal/projects/${project}/budget`, { budget: { usd: "25" } });
  await post("internal/endpoints", { ...given.endpoint, kind: "openai", url: models.hostedUrl });
  await send("PUT", "internal/prices", given.priced);
  await post("internal/rubrics", { rubric: given.rubric });

  const { task, producer, judge } = judgedRun;
  for (const model of [producer, judge])
    await send("PUT", "internal/prices", { model, price: { inputPerMillion: "0", outputPerMillion: "0" } });
  const odd = "Nul \0, half a pair \ud83c, a line separator \u2028, 'quotes' and \\N 🍐";
  const checks = [{ verifier: "keywords", options: { terms: ["Mangoes"], min: 1 } }];
  const runs: Record<string, string> = {};
  for (const [name, request] of Object.entries({
    passed: { task, output: listOf(5), id: "five-fruits" },
    nothingToCheck: { task: "Write a report on the state of the fruit trade.", output: "asdf" },
    failed: { task, output: `Here are 5 fruits:\n${listOf(4)}` },
    failedByJudge: { task, output: listOf(5), judge: "ollama/harsh" },
    editedChecks: { task, output: listOf(5), checks },
    oddText: { task: `Save this to a.txt: ${odd}`, output: odd, files: { "a.txt": odd } },
    fileNotGiven: { task: "List 5 fruits and save them to fruit.md.", output: "I have saved them." },
    providerFault: { task, producer: "ollama/broken" },
    unreadableJudge: { task, producer, judge: "ollama/unreadable" },
    overBudget: { task, producer: given.priced.model, budget: { tokens: 1 } },
    paid: { task, producer: given.priced.model, judge, project, budget: { usd: "1" } },
    ownRubric: { task, producer, judge: "ollama/stylist", rubric: given.rubric.id },
    panel: { task, output: listOf(5), panel: [judge, "ollama/harsh"] },
    revised: {
      task: "List 5 fruits and save them to ~/Desktop/fruit.md.",
      producer: "ollama/writer",
      judge: "ollama/strict",
    },
    sentBack: judgedRun,
  })) {
    runs[name] = (await post("v1/runs", request)).id;
    await finished(`v1/runs/${runs[name]}`);
  }

  const item = await post(`internal/runs/${runs.failed}/item`, { attempt: 1 });
  await post(`internal/items/${item.id}/comments`, { text: given.comment });
  await post(`v1/runs/${runs.failed}/reviews`, { outcome: "bad", note: "One is missing." });
  await post(`v1/runs/${runs.sentBack}/reviews`, { outcome: "bad", note: "Say why.", sendBack: true });
  await finished(`v1/runs/${runs.sentBack}`);

  const cases = [
    { id: "market", variables: { count: 5, place: "market" } },
    { id: "orchard", variables: { count: 3, place: "orchard" } },
  ];
  const suite = {
    name: suiteName,
    template: "List {{count}} fruits from the {{place}}.",
    system: "You write for a fruit shop.",
    checks: [{ verifier: "length", options: { unit: "words", max: 150 } }],
  };
  await post("v1/suites", { ...suite, cases });
  await post("v1/suites", { ...suite, cases: [...cases, { task, context: "Figs are in season." }] });
  for (const version of [1, 2]) {
    const batch = await post("v1/batches", {
      suite: suiteName,
      version,
      producers: [producer],
      judge,
      project,
    });
    await finished(`v1/batches/${batch.id}`);
  }

  models.judge.hangs = true;
  for (const name of ["cancelled", "interrupted"]) {
    const asked = models.ollama.requests.length;
    runs[name] = (await post("v1/runs", judgedRun)).id;
    await eventually(() => models.ollama.requests.slice(asked).some(({ model }) => model === "judge"));
    if (name === "cancelled") await post(`v1/runs/${runs[name]}/cancel`);
  }
  return runs;
}
