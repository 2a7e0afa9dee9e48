import { auditCases } from "@crosscheck/core/audit/probes";
import { sampleDrafts } from "@crosscheck/core/audit/sample-drafts";
import { gradesOf, quoteIn } from "@crosscheck/core/testing/scripted-model";
import { fence } from "@crosscheck/core/text/fence";
import { builtInVerifiers } from "@crosscheck/core/verifiers/built-in-verifiers";
import type { ScriptedOllamaModel } from "@crosscheck/providers/testing/scripted-ollama";

const damaged = auditCases(sampleDrafts, builtInVerifiers).filter(
  ({ probe }) => probe !== null && probe !== "padding",
);

/** For tests: `sharp` knows the damaged samples by heart, and `lenient` passes anything. */
export const auditJudges: Record<"sharp" | "lenient", ScriptedOllamaModel> = {
  sharp: {
    reply(request) {
      const notices = damaged.some(({ text }) => request.messages.at(-1)?.content.includes(fence(text)));
      return { text: gradesOf(notices ? 4 : 9, {}, quoteIn(request)), inputTokens: 700, outputTokens: 200 };
    },
  },
  lenient: {
    reply: (request) => ({ text: gradesOf(9, {}, quoteIn(request)), inputTokens: 700, outputTokens: 200 }),
  },
};
