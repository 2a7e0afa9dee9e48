import { type Case, caseSchema, contextDocuments, type GivenCase } from "../case/case";
import { hiddenVariables } from "../case/expected-copies";
import { openConversation } from "../case/open-conversation";
import type { Material, Plan } from "../case/plan";
import { readConversation } from "../case/read-conversation";
import { mergeTags } from "../case/tags";
import { type FillOptions, fillTemplate, plainName, variablesIn } from "../case/template";
import { valueText } from "../case/variables";
import type { Variant } from "../case/variant";
import { InputError } from "../input-error";
import { limits, megabyte } from "../limits";
import { parseInput } from "../parse/parse-input";
import { placesOf } from "../planner/find-quote";
import type { Range } from "../text/range";
import { oneOf, phrase } from "../text/word-list";
import type { Registry } from "../verifiers/verifier";
import { fillCheck, type GivenCheck } from "./fill-check";
import { fillMessages } from "./fill-messages";
import { fillQuestion } from "./fill-question";
import { refuseToldReference } from "./refuse-told-reference";
import type { SuiteCase, SuiteSettings } from "./suite";
import { wordingOf } from "./wording";

/** A variable's value where it stands in a filled template. */
export interface Placed {
  name: string;
  range: Range;
}

const namesTask = /^(?:user_)?(?:task|prompt|question|q|instructions?|request)$/;
const speaks = phrase`\b${oneOf("i, me, my, we, us, our, you, your, please")}\b|^${oneOf("give, list, write, name, send, tell, show, need, want")} `;

/**
 * The values in a filled template that are somebody's own sentences, such as a ticket, and so make no demands.
 * A number, a phrase and a list of terms are the template's words. So is a variable that is named as the task,
 * unless the template hands it over with a colon, and so are all where nothing else asks for anything.
 */
function variableMaterial(text: string, values: Placed[], hasSystem: boolean): Range[] {
  const own = [0, ...values.map(({ range }) => range[1])].map((start, index) =>
    text.slice(start, values[index]?.range[0]),
  );
  const isTask = values.map(
    ({ name }, index) => namesTask.test(name) && !/\S+ \S+ \S+:\s*$/.test((own[index] ?? "").slice(-200)),
  );
  if (!hasSystem && !isTask.includes(true) && !own.some((words) => /\p{L}/u.test(words))) return [];
  return values.flatMap(({ range }, index) => {
    const continues = /\p{L},? $/u.test((own[index] ?? "").slice(-3));
    return !isTask[index] && isSentence(text.slice(...range).trim(), continues) ? [range] : [];
  });
}

function isSentence(value: string, continuesTemplate: boolean): boolean {
  if (value.length > 200 || /[\r\n。？！]|\p{L}{2}[.?!](?:\s|$)/u.test(value) || speaks.test(value))
    return true;
  return value.split(/, ?/).some((part) => part.split(/\s+/).length > (continuesTemplate ? 8 : 4));
}

function refuseShown(text: string, subject: string, hidden: string[]): void {
  const shown = hidden.find((name) => variablesIn(text).includes(name));
  if (shown !== undefined)
    throw new InputError(
      `The ${subject} would show {{${shown}}} to the producer, and that is the expected answer. Take it out, or clear the case's "expected".`,
    );
}

export type FilledCase = Case & {
  material?: Material;
  conversation?: Plan["conversation"];
  labels?: string[];
};

interface Prompt {
  text: string;
  material: Range[];
}

/**
 * Gives the function that turns each case of a suite into the case that runs. It throws `InputError`s.
 * The verifiers tell which filled options are numbers. A caller that wants only the texts gives none.
 * `labels` are those among the suite's expected answers.
 */
export function caseFiller(
  settings: SuiteSettings,
  verifiers: Registry,
  labels?: string[],
): (entry: SuiteCase, variant?: Variant) => FilledCase {
  let written = 0;

  return (given, variant) => {
    const open = openConversation(given);
    const entry = { ...given, ...open };
    const { template, messages: chat, ...wording } = wordingOf(settings, entry, variant);
    const { variables } = entry;
    const typed = new Map(Object.entries(variables ?? {}).map(([name, value]) => [plainName(name), value]));
    const values = new Map([...typed].map(([name, value]) => [name, valueText(value)]));
    const hidden = hiddenVariables(entry);
    const fillHidden = (
      text: string,
      subject: string,
      shared: boolean,
      rest: Partial<FillOptions> = {},
    ): string => {
      const filling = { values, subject, shared, limit: limits.task, ...rest };
      const filled = shared || values.size > 0 ? fillTemplate(text, filling) : text;
      if (filled !== text) written += filled.length;
      if (written <= limits.importMegabytes * megabyte) return filled;
      throw new InputError(
        `Filled in, the cases are larger than the limit of ${limits.importMegabytes} MB. Split the suite.`,
      );
    };
    /** For a text that the producer reads. */
    const fill: typeof fillHidden = (text, subject, ...rest) => {
      refuseShown(text, subject, hidden);
      return fillHidden(text, subject, ...rest);
    };

    const system = entry.system ?? wording.system;
    /** A text with what its variables brought in. The case's own task is no such thing, though it may hold some. */
    const fillPrompt = (text: string, subject: string, shared: boolean, inTask: Range[] = []): Prompt => {
      const [placed, nested]: [Placed[], Range[]] = [[], []];
      const onValue = (name: string, range: Range): void => {
        if (name !== "task") placed.push({ name, range });
        else for (const [start, end] of inTask) nested.push([range[0] + start, range[0] + end]);
      };
      const filled = fill(text, subject, shared, { onValue });
      const material = [...variableMaterial(filled, placed, Boolean(system)), ...nested].sort(
        (a, b) => a[0] - b[0],
      );
      return { text: filled, material };
    };

    const own = entry.task ? fillPrompt(entry.task, "task", false) : null;
    if (own !== null) values.set("task", own.text);
    const asked =
      template && (own === null || variablesIn(template).includes("task"))
        ? fillPrompt(template, "template", true, own?.material)
        : own;
    if (open?.messages && asked)
      entry.messages = fillMessages(open.messages, asked.text, (text) =>
        fill(text, "message", false, { limit: limits.context }),
      );
    const said = chat && {
      messages: chat
        .map((turn) => ({ ...turn, content: fill(turn.content, "message", true) }))
        .filter(({ content }) => content !== ""),
    };
    const { conversation, ...implied } = readConversation({
      ...entry,
      ...said,
      task: chat ? null : asked?.text,
    });
    const { task } = implied;
    const filled: Case = { ...entry, ...said, ...implied };

    const standing = system
      ? fillPrompt(system, "system prompt", system !== entry.system, own?.material)
      : null;
    if (standing) filled.system = standing.text;
    if (typeof settings.passAt === "number") filled.passAt ??= settings.passAt;
    if (settings.transform) filled.transform ??= settings.transform;
    if (settings.tags) filled.tags = mergeTags(settings.tags, entry.tags);
    if (settings.readDemands === false) filled.readDemands ??= false;
    // What a suite says of some words holds for the cases that have them.
    const applies = (quote: string): boolean => placesOf(filled, quote).length > 0;
    if (settings.waive?.length || (entry.waive && variables)) {
      filled.waive = [
        ...(settings.waive ?? []).map((quote) => fill(quote, "waived demand", true)).filter(applies),
        ...(entry.waive ?? []).map((quote) => fill(quote, "waived demand", false)),
      ];
    }
    if (entry.context && variables) {
      const documents = contextDocuments(entry.context);
      if (documents.some(({ content }) => content.includes("{{"))) {
        filled.context = documents.map(({ name, content }) => ({
          name,
          content: fill(content, "context", false, { limit: limits.context }),
        }));
      }
    }
    refuseToldReference(settings, entry, [template, chat, system, given.task, given.messages, given.context]);
    // Only now, so that nothing that a producer reads can hold it.
    if (entry.expected !== undefined && entry.expected !== null) {
      typed.set("expected", entry.expected);
      values.set("expected", valueText(entry.expected));
    }
    if (settings.checks?.length || (entry.checks && typed.size > 0)) {
      const ownChecks = entry.checks ?? [];
      const inherited = (settings.checks ?? []).filter(
        ({ verifier, demand, add }) =>
          add ||
          !ownChecks.some(
            (check) =>
              !check.add && check.verifier === verifier && [undefined, demand].includes(check.demand),
          ),
      );
      const fillOne = (check: GivenCheck, shared: boolean): GivenCheck =>
        fillCheck(check, (text) => fillHidden(text, `${check.verifier} check`, shared), verifiers, typed);
      filled.checks = [
        ...inherited
          .map((check) => fillOne(check, true))
          .filter(({ demand }) => demand === undefined || applies(demand)),
        ...ownChecks.map((check) => fillOne(check, false)),
      ];
    }
    if (settings.useRubric === false) filled.useRubric ??= false;
    if (settings.questions?.length || entry.questions) {
      const fillAll = (questions: Case["questions"], shared: boolean): NonNullable<Case["questions"]> =>
        (questions ?? []).map((given) =>
          fillQuestion(given, (text) => fillHidden(text, "question", shared, { limit: limits.context })),
        );
      filled.questions = [...fillAll(settings.questions, true), ...fillAll(entry.questions, false)];
    }
    const changed =
      filled.questions ||
      task !== entry.task ||
      filled.context !== entry.context ||
      filled.checks !== entry.checks;
    const valid = { ...(changed ? parseInput(caseSchema, filled) : filled), ...(labels && { labels }) };
    const material = { task: asked?.material ?? [], system: standing?.material ?? [] };
    const hasMaterial = (open || !conversation) && material.task.length + material.system.length > 0;
    return { ...valid, ...(conversation && { conversation }), ...(hasMaterial && { material }) };
  };
}

/** A case that stands in no suite, with its own variables filled in. */
export function fillGiven(given: GivenCase, verifiers: Registry): GivenCase | FilledCase {
  const isPlain = !given.variables && (given.expected ?? null) === null;
  return isPlain ? given : caseFiller({}, verifiers)(given);
}
