import { expect, it } from "vitest";
import { proposalsOf } from "../testing/scripted-model";
import { builtInVerifiers } from "../verifiers/built-in-verifiers";
import { applyProposals } from "./apply-proposals";
import { makePlan } from "./make-plan";
import { plannableDemands } from "./open-clauses";

const proposal = ([check, relation, number, per]) => ({ check, relation, number, per });

function plan(task, ...proposals) {
  const planning = applyProposals(
    makePlan({ task }, builtInVerifiers),
    "test/planner",
    proposalsOf(proposals.map(proposal)),
    builtInVerifiers,
  );
  return {
    ...planning,
    asked: planning.plan.checks.flatMap(({ origin, asked }) => (origin === "planner" ? asked : [])),
    covered: planning.plan.demands.every(({ checkedBy }) => checkedBy === "code"),
  };
}

it.each([
  ["Nenne 5 Städte", ["items", "exactly", 5], "5 items"],
  ["Enumera cinco consejos para dormir mejor.", ["items", "exactly", 5], "5 items"],
  ["Dame entre 3 y 5 ideas.", ["items", "between", 3], "3 to 5 items"],
  ["Dame 3 consejos para cada ciudad.", ["items", "exactly", 3, "item"], "3 items per group"],
  ["Usa no más de 50 palabras.", ["words", "at most", 50], "at most 50 words"],
  ["Escribe un texto de 1.200 palabras.", ["words", "exactly", 1200], "about 1,200 words"],
  [
    "Chaque phrase doit avoir moins de 12 mots.",
    ["words", "fewer than", 12, "sentence"],
    "at most 11 words per sentence",
  ],
  ["都市を５つ挙げてください。", ["items", "exactly", 5], "5 items"],
  ["300文字以内で答えてください。", ["characters", "at most", 300], "at most 300 characters"],
  ["Wymień 5 miast.", ["items", "exactly", 5], "5 items"],
  ['Usa la palabra "sol" al menos 2 veces.', ["uses-terms", "at least", 2], 'at least 2 uses of "sol"'],
  ["N'utilisez pas le mot « pluie ».", ["avoids-terms"], 'no uses of "pluie"'],
  ['Termina con la frase "Hasta luego".', ["ends-with"], 'a text that ends with "Hasta luego"'],
  ["No uses comas en tu respuesta.", ["no-commas"], "no commas"],
  ["Guarda el informe en informe.md", ["file"], "a file at informe.md of at least 100 bytes"],
])("covers %j with %j", (task, proposed, asked) => {
  expect(plan(task, proposed)).toMatchObject({ asked: [asked], covered: true, refused: [], problem: null });
});

it.each([
  ["Nenne 5 Städte", ["items", "exactly", 4], "4 is not a number of the clause"],
  ["Nenne 5 Städte", ["words", "exactly", 5], "the clause's 5 is no number of words"],
  ["Nenne 5 Städte", ["items", "at least", 5], "the clause does not say at least 5"],
  ["Nenne 5 Städte", ["items", "exactly", 5, "item"], "the count is for the whole answer"],
  ["Nenne 5 Städte", ["poem"], "it is not in the form that was asked for"],
  ["Usa al menos 50 palabras.", ["words", "at most", 50], "the clause does not say at most 50"],
  [
    "No uses más de 50 palabras.",
    ["words", "more than", 50],
    "the clause denies something, which may be this count",
  ],
  ["Dame entre 3 y 5 ideas.", ["items", "exactly", 5], "5 ends a range"],
  ["Escribe un cuento sobre 3 cerditos.", ["items", "exactly", 3], "the clause does not ask for a list of 3"],
  ["Dame un plan de 3 días.", ["items", "exactly", 3], "the clause's 3 is no number of items"],
  ["Usa 5 palabras que rimen.", ["words", "exactly", 5], "only some words are counted"],
  [
    "Resalta 2 secciones en tu respuesta.",
    ["sections", "exactly", 2],
    expect.stringContaining("a mark or a letter"),
  ],
  ['No uses la palabra "sol".', ["uses-terms"], "the clause may mean something else"],
  ['Explica la palabra "sol".', ["uses-terms"], "the clause does not ask for this"],
  ['Usa la palabra "sol" o la palabra "luna".', ["uses-terms"], "the clause may mean something else"],
])("refuses for %j the proposal %j", (task, proposed, why) => {
  expect(plan(task, proposed)).toMatchObject({ asked: [], covered: false, refused: [{ demand: 0, why }] });
});

it.each([
  "Nenne 5 Städte in alphabetischer Reihenfolge.",
  "Dame 5 ideas y 2 ejemplos.",
  "Nombra 5 ciudades de mayor a menor población",
  "Nombra 5 ciudades con su país entre paréntesis",
  "Nenne 5 Städte als CSV",
  "Noem 5 steden zonder hoofdletters",
  "Dame 5 ideas y haz que suenen como un telegrama.",
  'Dame 5 ideas con "sol".',
])("measures the count of %j and leaves the demand open", (task) => {
  expect(plan(task, ["items", "exactly", 5])).toMatchObject({ asked: ["5 items"], covered: false });
});

it("names the planner, and puts its check before the one that reads the counts", () => {
  const { checks } = plan("Nenne 5 Städte", ["items", "exactly", 5]).plan;
  const at = checks.findIndex(({ origin }) => origin === "planner");
  expect(checks[at]).toMatchObject({ planner: "test/planner", source: { text: "Nenne 5 Städte" } });
  expect(at).toBeLessThan(checks.findIndex(({ verifier }) => verifier === "claims"));
});

it.each(["", "Berlin, Bonn", '{"1": [{"check": "ite', '{"checks": 5}'])(
  "changes nothing for the reply %j",
  (reply) => {
    const read = makePlan({ task: "Nenne 5 Städte" }, builtInVerifiers);
    expect(applyProposals(read, "test/planner", reply, builtInVerifiers)).toMatchObject({
      plan: read,
      problem: expect.any(String),
    });
  },
);

it.each([
  { task: "¿Qué es JSON?" },
  { task: "Mi carta tiene 200 palabras. ¿Es demasiado larga?" },
  { task: "Say hello.", system: "If the user asks for data, answer in JSON." },
  { task: "Say hello.", system: "For recipes, list 5 steps." },
])("puts no question, premise or condition to the planner: %j", (input) => {
  const read = makePlan(input, builtInVerifiers);
  expect(read.demands).not.toEqual([]);
  expect(plannableDemands(read)).toEqual([]);
});

it.each([
  [
    { task: "Nenne 5 Städte", checks: [{ verifier: "item-count", enabled: false }] },
    ["items", "exactly", 5],
    "the case sets the item-count check itself",
  ],
  [
    { task: "Write at least 20 words.", system: "Keep replies under 10 words." },
    ["words", "fewer than", 10],
    "the task asks otherwise",
  ],
])("does not overrule %j", (input, proposed, why) => {
  expect(
    applyProposals(
      makePlan(input, builtInVerifiers),
      "test/planner",
      proposalsOf([proposal(proposed)]),
      builtInVerifiers,
    ).refused,
  ).toMatchObject([{ why }]);
});
