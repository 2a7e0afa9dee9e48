import type { z } from "zod";
import { plural } from "../../text/format";
import { checkToolRules } from "../agent-claims/check-tool-rules";
import { toolRulesSchema } from "../agent-claims/tool-rules";
import type { Verifier } from "../verifier";

const options = toolRulesSchema
  .omit({ backs: true })
  .refine(
    ({ required = [], forbidden = [], order = [] }) =>
      required.length + forbidden.length > 0 || order.length > 1,
    'Name a call in "required" or "forbidden", or two in "order".',
  );

export const tools: Verifier<z.output<typeof options>> = {
  id: "tools",
  title: "Tool calls",
  summary: "The transcript holds the required calls, in order, and none of the forbidden ones.",
  options,
  withoutDeliverable: true,
  exact: true,
  describe: ({ required = [], forbidden = [], order = [] }) =>
    [
      required.length > 0 && plural(required.length, "required call"),
      forbidden.length > 0 && `no call of ${plural(forbidden.length, "forbidden tool")}`,
      order.length > 1 && "no call out of order",
    ]
      .filter(Boolean)
      .join(", "),
  verify: ({ transcript }, rules) => ({
    findings: transcript
      ? checkToolRules(rules, transcript).map(({ rule, holds, evidence }) => {
          const message = evidence.replace(/\.$/, "");
          const status = holds === null ? "inconclusive" : holds ? "passed" : "failed";
          return { status, message, measured: message, expected: rule, observed: holds, file: null };
        })
      : [
          {
            status: "inconclusive",
            message:
              'There are no tool calls to look at. Give the case its "messages", or the service a "transcript" path',
          },
        ],
  }),
};
