import type { TaskType } from "../case/plan";
import { InputError } from "../input-error";
import { type Criterion, type Rubric, type RubricChoice, rubricContent, splitRubricName } from "./rubric";

const anchored = (low: string, middle: string, high: string): Criterion["anchors"] => ({
  2: low,
  5: middle,
  9: high,
});

const common: Criterion[] = [
  {
    id: "relevance",
    weight: 0.2,
    question: "Does it do what was asked, with nothing off the topic?",
    anchors: anchored("answers something else", "strays or pads", "every part serves the task"),
  },
  {
    id: "completeness",
    weight: 0.2,
    question: "Is every requested part there and finished?",
    anchors: anchored("most is missing", "a part is missing or cut off", "nothing is left to add"),
    cap: { verifier: "item-count", max: 4 },
  },
  {
    id: "depth",
    weight: 0.25,
    question: "Does it explain how and why, as far as the task calls for?",
    anchors: anchored("bare assertions", "some reasons", "as deep as the task needs"),
  },
  {
    id: "grounded",
    weight: 0.15,
    question: "Is it accurate, true to any context given, and free of invention?",
    anchors: anchored("wrong or invented", "a doubtful statement", "all of it holds"),
  },
  {
    id: "specificity",
    weight: 0.1,
    question: "Does it give concrete names, figures and examples?",
    anchors: anchored("hedging only", "partly vague", "concrete throughout"),
  },
  {
    id: "structure",
    weight: 0.1,
    question: "Is it ordered and formatted so that it is easy to use?",
    anchors: anchored("a jumble", "repeats itself or wanders", "clear at a glance"),
  },
];

/** Any change of wording or weight needs a new version, since scores compare only within one. */
function shipped(id: TaskType, version: number, changes: Record<string, Partial<Criterion>>): Rubric {
  return {
    id,
    version,
    criteria: common.map((criterion) => ({ ...criterion, ...changes[criterion.id] })),
    required: [],
  };
}

/** The rubric of a run that names none. They share ids and weights, and ask what suits the type. */
export const shippedRubrics: Record<TaskType, Rubric> = {
  general: shipped("general", 1, {}),
  enumerated: shipped("enumerated", 1, {
    completeness: {
      question: "Are there as many items as were asked for, all different and finished?",
      anchors: anchored("most are missing", "one is missing, repeated or cut off", "all there and distinct"),
    },
    depth: { question: "Is each item explained, as far as the task calls for?" },
    structure: { question: "Do the items have one form and a sensible order?" },
  }),
  "best-practices": shipped("best-practices", 1, {
    depth: {
      question: "Does each practice say why it matters and when it applies?",
      anchors: anchored("slogans", "reasons for some", "reasons and limits for each"),
    },
    grounded: { question: "Is the advice sound, current and true to any context given?" },
    specificity: {
      question: "Could a reader act on each practice as it is written?",
      anchors: anchored("hedging only", "says what but not how", "a step or example for each"),
    },
  }),
  research: shipped("research", 1, {
    depth: {
      question: "Does it weigh the evidence and reach a conclusion?",
      anchors: anchored("bare assertions", "facts without weighing", "a reasoned conclusion"),
    },
    grounded: {
      question: "Is it accurate, clear about what is uncertain, and free of invented sources?",
      anchors: anchored("wrong or invented", "guesses stated as facts", "all of it holds"),
    },
  }),
};

export function findShippedRubric(id: string): Rubric | null {
  return Object.values(shippedRubrics).find((rubric) => rubric.id === id) ?? null;
}

/** The rubric that a choice means where nothing is saved. Null when it names one that only a server could have. */
export function resolveRubricLocally(choice: RubricChoice): Rubric | null {
  const { id, version } = typeof choice === "string" ? splitRubricName(choice) : choice;
  const own = findShippedRubric(id);
  if (typeof choice === "string") return own && (version ?? own.version) === own.version ? own : null;
  if (own && rubricContent(own) !== rubricContent(choice))
    throw new InputError(`"${id}" is the id of a shipped rubric. Give yours another id.`);
  return own ?? choice;
}
