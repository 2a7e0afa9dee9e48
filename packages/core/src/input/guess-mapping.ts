import { expectedRank, isOwnName } from "../case/field-names";
import { taskTypeSchema } from "../case/plan";
import { plainName, variablesIn } from "../case/template";
import { valueText } from "../case/variables";
import { isCount } from "../ledger/count-names";
import { sharedVariables } from "../suites/shared-variables";
import type { SuiteSettings } from "../suites/suite";
import { hasTemplate } from "../suites/wording";
import { type Field, fieldNamed, jsonFields, type Mapping, type Target } from "./fields";
import type { Table } from "./source";
import { headsTag, holdsTags } from "./tag-cells";

export function isGiven(cell: unknown): boolean {
  return cell !== undefined && cell !== null;
}

export function cellOf(row: Table["rows"][number], column: string): unknown {
  return Object.hasOwn(row.value, column) ? row.value[column] : undefined;
}

/**
 * What each column most likely gives. Columns that the settings use stay variables. Two
 * columns with an equal claim both get the field, and reading the rows then says so.
 */
export function guessMapping(table: Table, settings: SuiteSettings = {}): Mapping {
  const variables = sharedVariables(settings);
  const unasked = sharedVariables({ ...settings, questions: null });
  const tasks = table.columns.filter((column) => fieldNamed(column) === "task");
  const some = (column: string, test: (cell: unknown) => boolean): boolean =>
    table.rows.some((row) => test(cellOf(row, column)));
  const spare = (column: string): Target => (plainName(column) === "" ? "none" : "variable");
  const prompts = table.columns.filter((column) =>
    /^(?:task|system|context|messages)$/.test(fieldNamed(heading(column)) ?? ""),
  );
  const isInPrompt = (column: string): boolean => {
    const uses = (text: unknown): boolean =>
      typeof text === "string" && text.includes("{{") && variablesIn(text).includes(plainName(column));
    return (
      uses(JSON.stringify({ ...settings, checks: null, questions: null, rubric: null })) ||
      prompts.some((prompt) => some(prompt, uses))
    );
  };
  const hasUsage = table.columns.some((column) => /^(?:in|out)putTokens$/.test(fieldNamed(column) ?? ""));
  const fits = (column: string, field: Field): boolean => {
    // What the producer is told is no test's answer.
    if (field === "expected") return !isInPrompt(column);
    // A template may wrap the task, which it calls {{task}}. Without one, the only task is the task.
    const isTask =
      isOwnName(column, "task") || (field === "task" && tasks.length === 1 && !hasTemplate(settings));
    // That the judge is asked about a part of the prompt does not take it out of the prompt.
    const used = field === "context" || field === "system" ? unasked : variables;
    if (used.includes(plainName(column)) && !isTask) return false;
    if ((field === "tools" || field === "tags") && isInPrompt(column)) return false;
    // "Tools" also heads plain words and lists of them.
    if (field === "tools") return some(column, (cell) => /^\s*(?:\[\s*)?\{/.test(valueText(cell)));
    // A total or a part is no usage without the input or the output.
    if (isCount(field)) return hasUsage;
    if (field === "tags") {
      const cells = table.rows
        .map((row) => cellOf(row, column))
        .filter((cell) => valueText(cell).trim() !== "");
      return cells.length > 0 && cells.filter(holdsTags).length * 2 >= cells.length;
    }
    // "Message" often heads plain text.
    if (field === "messages")
      return some(column, (cell) =>
        typeof cell === "string" ? /^\s*\[\s*\{/.test(cell) : Array.isArray(cell),
      );
    if (table.typed && column === field && field !== "type") return true;
    // "Type", "Files" and "Usage" are ordinary headings too.
    if (field === "type")
      return some(column, (cell) => taskTypeSchema.safeParse(`${cell}`.trim().toLowerCase()).success);
    if (!jsonFields.includes(field)) return true;
    return some(column, (cell) =>
      typeof cell === "string" ? /^\s*[[{]/.test(cell) : isGiven(cell) && typeof cell === "object",
    );
  };

  // "Questions" is the task where nothing else is, and a variable where a task names it.
  const asksJudge = (column: string): boolean =>
    plainName(column) === "questions" &&
    some(column, (cell) => /\p{L}/u.test(valueText(cell))) &&
    (tasks.length > 1 || some(column, (cell) => Array.isArray(cell) || /^\s*\[\s*["{]/.test(`${cell}`))) &&
    !tasks.some((task) =>
      some(task, (cell) => task !== column && variablesIn(`${cell}`).includes("questions")),
    );

  const mapping = new Map<string, Target>();
  for (const column of table.columns) {
    if (headsTag(column) && !variables.includes(plainName(column))) {
      mapping.set(column, "tag");
      continue;
    }
    const field = asksJudge(column) ? "questions" : fieldNamed(heading(column));
    // A count of questions, say, beside the task.
    if (field === "task" && plainName(column) === "questions" && tasks.length > 1) {
      mapping.set(column, "variable");
      continue;
    }
    mapping.set(column, field && fits(column, field) ? field : spare(column));
  }
  const taken = (target: Target): string[] =>
    table.columns.filter((column) => mapping.get(column) === target);
  const together = (a: string, b: string): boolean =>
    table.rows.some((row) => isGiven(cellOf(row, a)) && isGiven(cellOf(row, b)));
  // Beside another column of outputs, the answer is the right one.
  const answer = taken("output").find((column) => isOwnName(column, "answer"));
  if (
    answer &&
    taken("output").some((other) => !isOwnName(heading(other), "answer") && together(answer, other))
  )
    mapping.set(answer, isInPrompt(answer) ? "variable" : "expected");
  const claims = [...mapping].filter(([, target]) => !["variable", "tag", "none"].includes(target));
  for (const [column, field] of claims) {
    const rivals = claims
      .filter(([other, target]) => other !== column && target === field)
      .map(([other]) => other);
    const beats = (other: string): boolean =>
      rank(other, field) < rank(column, field) && together(other, column);
    if (!rivals.some(beats)) continue;
    // Beside an instruction, the input is the material that it is about.
    const isMaterial =
      isOwnName(column, "input") &&
      rivals.some((other) => isOwnName(other, "instruction")) &&
      !claims.some(([, target]) => target === "context");
    mapping.set(column, isMaterial ? "context" : spare(column));
  }
  return mapping;
}

function rank(column: string, field: Target): number {
  // A "label" or a "reference" beside an answer is more often a topic or a source.
  if (field === "expected")
    return isOwnName(column, "answer") ? expectedRank("gold") + 0.5 : expectedRank(heading(column));
  if (isOwnName(heading(column), field)) return 0;
  return isOwnName(column, "instruction") ? 1 : 2;
}

/** Without what made a repeated heading unique, so that it claims what the first one does. */
function heading(column: string): string {
  return column.replace(/ \(column [A-Z]+\)$/, "");
}
