import { z } from "zod";
import { trimRange } from "../../text/match-ranges";
import { proseOf } from "../../text/prose";
import { languageNames } from "../../wording/languages";
import type { Observation, Verifier } from "../verifier";
import { readLanguage } from "./read-language";

export const language: Verifier<{ language: string }> = {
  id: "language",
  title: "Language",
  summary: "Checks which language the text is written in.",
  options: z.strictObject({
    language: z
      .enum(languageNames)
      .meta({ title: "Language", description: "Most of the text must be in it." }),
  }),
  read: readLanguage,
  describe: (options) => `a text in ${options.language}`,
  async verify({ deliverable, task }, { language: expected }) {
    const { detectLanguage } = await import("./detect-language");
    const prose = proseOf(deliverable);
    // A request that was to be repeated first is in the task's language.
    const own = prose
      .split(/[\r\n]+/, 2000)
      .filter((line) => line.length < 20 || !task.includes(line.slice(0, 200).trim()));
    const observed = detectLanguage(own.join("\n").trim() || prose.trim() || deliverable.text, expected);
    const asked = `Asked for a text in ${expected}`;
    if (observed === null) {
      const message = `${asked}, gave too little prose to tell its language`;
      return { findings: [{ status: "inconclusive", expected, message }] };
    }
    const found: Observation = {
      status: "passed",
      expected,
      observed,
      measured: observed,
      message: `${asked}, gave ${observed}`,
    };
    if (observed === expected) return { findings: [found] };
    const range = trimRange(prose, [0, prose.length]);
    return {
      findings: [{ ...found, status: "failed", range, repair: `Write the whole answer in ${expected}.` }],
    };
  },
};
