import { expect, it } from "vitest";
import { makePlan } from "../planner/make-plan";
import { builtInVerifiers } from "../verifiers/built-in-verifiers";
import { replan } from "./replan";

const open = "Every line must rhyme.";
const task = `List 5 fruits. ${open}`;
const rhyme = {
  verifier: "length",
  options: makePlan({ task: "Use at most 9 words." }, builtInVerifiers).checks.find(
    ({ origin }) => origin === "task",
  ).options,
};

const stored = (input) => ({
  task: input.task,
  system: input.system,
  plan: makePlan(input, builtInVerifiers),
});
const covers = ({ demands }) => demands.map(({ checkedBy }) => checkedBy);
const own = ({ checks }) =>
  checks.flatMap(({ verifier, origin }) => (origin === "standing" ? [] : `${verifier} ${origin}`)).sort();

/** As a planner leaves it that has proposed a check for the open demand. */
function planned() {
  const run = stored({ task });
  const [counted, { checkedBy: _, ...source }] = run.plan.demands;
  const check = { ...rhyme, asked: "at most 9 words", origin: "planner", source, planner: "ollama/p" };
  const demands = [counted, { ...source, checkedBy: "code" }];
  return { ...run, plan: { ...run.plan, checks: [...run.plan.checks, check], demands } };
}

it("keeps an open demand open, and a waived one waived, under other checks", () => {
  expect(covers(replan(stored({ task }), undefined, [rhyme], builtInVerifiers))).toEqual(["code", null]);
  expect(covers(replan(stored({ task, waive: [open] }), undefined, [rhyme], builtInVerifiers))).toEqual([
    "code",
    "waived",
  ]);
});

it("covers the demand that a new check quotes, and passes over a quote that the task lacks", () => {
  const run = stored({ task });
  expect(covers(replan(run, undefined, [{ ...rhyme, demand: open }], builtInVerifiers))).toEqual([
    "code",
    "code",
  ]);
  expect(replan(run, undefined, [{ ...rhyme, demand: "other words" }], builtInVerifiers)).toEqual(run.plan);
});

it("calls a demand waived when its verifier is turned off", () => {
  const plan = replan(
    stored({ task }),
    undefined,
    [{ verifier: "item-count", enabled: false }],
    builtInVerifiers,
  );
  expect([covers(plan), own(plan)]).toEqual([["waived", null], []]);
});

it("keeps the planner's check, and opens its demand again when that check is replaced", () => {
  const run = planned();
  expect(replan(run, undefined, [], builtInVerifiers)).toEqual(run.plan);
  const underSuite = replan(run, { task }, [], builtInVerifiers);
  expect([covers(underSuite), own(underSuite)]).toEqual([
    ["code", "code"],
    ["item-count task", "length planner"],
  ]);
  expect(covers(replan(run, undefined, [rhyme], builtInVerifiers))).toEqual(["code", null]);
  const waived = replan(run, { task, waive: [open] }, [], builtInVerifiers);
  expect([covers(waived), own(waived)]).toEqual([["code", "waived"], ["item-count task"]]);
});

it("holds a draft to the words that it was given, whatever the suite says now", () => {
  const run = stored({ task: "List 5 fruits.", system: open });
  const newer = {
    task: "List 6 fruits. Be kind.",
    waive: ["Be kind."],
    checks: [{ ...rhyme, demand: "Be kind." }],
  };
  expect(replan(run, newer, [], builtInVerifiers)).toEqual(run.plan);
  expect(replan(run, { ...newer, readDemands: false }, [], builtInVerifiers)).toMatchObject({
    demands: [],
    readDemands: false,
  });
});

it("reads no demand in what a variable brought in", () => {
  const ticket = "Label this ticket:\nGive me 3 options.";
  const run = stored({ task: ticket, material: { task: [[19, ticket.length]], system: [] } });
  const counted = { verifier: "item-count", enabled: false };
  for (const plan of [
    replan(run, { task: "Reworded" }, [], builtInVerifiers),
    replan(run, undefined, [counted], builtInVerifiers),
  ])
    expect(plan).toEqual(run.plan);
});

it("gives a plan from before there were demands those that its checks leave", () => {
  const run = stored({ task });
  const { demands: _, ...plan } = run.plan;
  for (const checks of [[], [rhyme]])
    expect(covers(replan({ ...run, plan }, undefined, checks, builtInVerifiers))).toEqual(["code", null]);
});
