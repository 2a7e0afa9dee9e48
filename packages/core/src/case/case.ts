import { z } from "zod";
import { givenUsageSchema } from "../ledger/read-given-usage";
import { limits } from "../limits";
import { formatNumber } from "../text/format";
import { checkModifiers, passAtSchema, transformSchema } from "./check-modifiers";
import { expectedSchema } from "./expected";
import { taskTypeSchema } from "./plan";
import { questionsSchema } from "./question";
import { tagsSchema } from "./tags";
import { toolsSchema } from "./tools";
import { variablesSchema } from "./variables";
import { workspacePath } from "./workspace-path";

export function limitedText(name: string, limit: number, advice = ""): z.ZodString {
  return z
    .string({ error: ({ input }) => `The ${name} ${input === undefined ? "is missing" : "must be text"}.` })
    .max(limit, `The ${name} is longer than the limit of ${formatNumber(limit)} characters.${advice}`);
}

const documentSchema = z.union([
  z.string(),
  z.strictObject({
    name: z.string().max(limits.path).optional().describe("By default `Document 1`, and so on."),
    content: z.string().describe("The document's text."),
  }),
]);

const contextSchema = z
  .union(
    [documentSchema, z.array(documentSchema)],
    'The context must be text, or a list of texts or {"name", "content"} objects.',
  )
  .refine(
    (context) => [context].flat().length <= limits.contextDocuments,
    `The context has more than the limit of ${limits.contextDocuments} documents.`,
  )
  .refine(
    (context) =>
      contextDocuments(context).reduce((sum, { content }) => sum + content.length, 0) <= limits.context,
    `The context is longer than the limit of ${formatNumber(limits.context)} characters.`,
  );

const filesSchema = z.record(z.string(), limitedText("file", limits.file)).superRefine((files, issues) => {
  const paths = Object.keys(files);
  if (paths.length > limits.files)
    return issues.addIssue(`The files are more than the limit of ${limits.files}.`);
  const seen = new Map<string, string>();
  for (const path of paths) {
    const place = workspacePath(path);
    if (path.length > limits.path)
      issues.addIssue(`A path is longer than the limit of ${formatNumber(limits.path)} characters.`);
    else if (place === "") issues.addIssue(`"${path}" names no file.`);
    else if (seen.has(place))
      issues.addIssue(`"${seen.get(place)}" and "${path}" are the same file in the workspace. Keep one.`);
    seen.set(place, path);
  }
});

const messagesSchema = z
  .array(z.record(z.string(), z.unknown(), "A message must be an object."), "The messages must be a list.")
  .min(1, "The messages are empty.")
  .max(limits.messages, `The messages are more than the limit of ${formatNumber(limits.messages)}.`)
  .refine(
    (messages) => JSON.stringify(messages).length <= limits.conversation,
    `The messages are longer than the limit of ${formatNumber(limits.conversation)} characters.`,
  );

const quoteSchema = limitedText("quote", limits.task).regex(/\S/, "The quote is empty.");

export const caseSchema = z.object({
  id: z
    .union([limitedText("id", limits.caseId), z.number()])
    .nullish()
    .describe("The case's own name."),
  task: limitedText("task", limits.task, " Put long material in a context document.")
    .regex(/\S/, "The task is empty. Say what the model should do.")
    .describe("What was asked, in plain words."),
  variables: variablesSchema.nullish().describe("The values of `{{name}}` for this case, of any JSON type."),
  system: limitedText("system prompt", limits.task)
    .nullish()
    .describe("Standing instructions for the producer. Their demands count as the task's do."),
  context: contextSchema.nullish().describe("Documents that the task refers to. They make no demands."),
  expected: expectedSchema
    .nullish()
    .describe("The right answer, or a list of which any will do. The producer never sees it."),
  output: limitedText("output", limits.output)
    .nullish()
    .describe("An answer made elsewhere. With it, the run only verifies."),
  messages: messagesSchema
    .nullish()
    .describe(
      "A conversation with its tool calls, in OpenAI Chat, OpenAI Responses or Anthropic form, or a run's `transcript`. A last message of the assistant is verified, and one of a user or a tool is answered by the producer. `task` and `output` are then optional.",
    ),
  tools: toolsSchema.nullish().describe("Offered to the producer, in OpenAI or Anthropic form."),
  files: filesSchema
    .nullish()
    .describe("Content by path. When given, even empty, it is the whole workspace."),
  usage: givenUsageSchema
    .nullish()
    .describe(
      "The provider's usage object for `output` as it is, or `inputTokens` and `outputTokens`. It is booked, and token estimates are checked against it.",
    ),
  checks: z
    .array(
      z.strictObject({
        verifier: z.string().describe("The id of a built-in verifier, or of one of your own."),
        options: z.record(z.string(), z.unknown()).optional().describe("That verifier's options."),
        enabled: z.boolean().optional().describe("False turns the verifier off."),
        tell: z
          .boolean()
          .optional()
          .describe("True tells it to the producer and has it repaired. Otherwise it is a hidden test."),
        demand: quoteSchema
          .optional()
          .describe(
            "The words of the demand that it covers. It then replaces only what was read from those.",
          ),
        file: z
          .string()
          .min(1)
          .max(limits.path)
          .optional()
          .describe("The file that it measures, of several."),
        add: z
          .boolean()
          .optional()
          .describe("True stands beside the task's, the suite's and the case's checks, and replaces none."),
        ...checkModifiers,
      }),
    )
    .max(limits.checks)
    .nullish()
    .describe("Replaces what each named verifier would read from the task."),
  passAt: passAtSchema.nullish(),
  transform: transformSchema.nullish(),
  questions: questionsSchema
    .nullish()
    .describe(
      "Yes-or-no questions about the answer, for the judge. Each is a hidden test unless it has `tell`.",
    ),
  useRubric: z
    .boolean()
    .nullish()
    .describe("False asks a judge for no score: only the case's questions, and about its `expected`."),
  waive: z
    .array(quoteSchema)
    .max(limits.checks)
    .nullish()
    .describe("Words of the task or the system prompt whose demands need no check."),
  readDemands: z.boolean().nullish().describe("False holds the case to its own `checks` alone."),
  tags: tagsSchema
    .nullish()
    .describe(
      `Up to ${limits.tags} labels, such as {"feature": "search"}, to filter and group runs and costs by.`,
    ),
  type: taskTypeSchema.nullish().describe("Replaces the task type read from the task."),
});

/** For a case that is handed in, where a field that was passed over might have been a check. */
export const strictCaseSchema = caseSchema
  .extend({
    task: caseSchema.shape.task.nullish().describe("What was asked. Needed unless there are `messages`."),
  })
  .strict()
  .refine(({ task, messages }) => typeof task === "string" || messages, {
    path: ["task"],
    error: "The task is missing.",
  });

export type Case = z.infer<typeof caseSchema>;
/** Its messages may stand for its task. */
export type GivenCase = z.infer<typeof strictCaseSchema>;

type GivenDocument = z.infer<typeof documentSchema>;

export interface ContextDocument {
  name: string;
  content: string;
}

export function contextDocuments(
  context: GivenDocument | GivenDocument[] | null | undefined,
): ContextDocument[] {
  return [context ?? []].flat().map((document, index) => {
    const { name, content } =
      typeof document === "string" ? { name: undefined, content: document } : document;
    return { name: name || `Document ${index + 1}`, content };
  });
}
