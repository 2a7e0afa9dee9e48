import { Entry } from "./entry";
import type { ModelProviders } from "./model-provider";
import { isGraded } from "./read-assertion";
import { readGrader } from "./read-providers";
import type { Test } from "./read-tests";
import type { Reading } from "./reading";

/** The models that promptfoo falls back on, by the first key that is set. */
const fallbacks = {
  text: [
    ["OPENAI_API_KEY", "openai:gpt-6-sol"],
    ["ANTHROPIC_API_KEY", "anthropic:claude-sonnet-5"],
    ["GEMINI_API_KEY", "google:gemini-3.8-flash"],
    ["GOOGLE_API_KEY", "google:gemini-3.8-flash"],
  ],
  embedding: [["OPENAI_API_KEY", "openai:embedding:text-embedding-3-large"]],
} as const;

const advice = {
  text: "needs a grader. Pass --judge MODEL, or set defaultTest.options.provider",
  embedding:
    'needs an embedding model. Set OPENAI_API_KEY, or give it a "provider" such as ollama:embeddings:nomic-embed-text',
};

/** Finds the models that grade a test's assertions. */
export class Graders {
  private readonly reading: Reading;
  private readonly models: ModelProviders;
  private readonly fallback: Entry;

  constructor(reading: Reading, models: ModelProviders, fallback: Entry) {
    [this.reading, this.models, this.fallback] = [reading, models, fallback];
  }

  /** Undefined where the test needs none, or the user chooses one. */
  async judge(test: Test): Promise<string | undefined> {
    const { reading } = this;
    const { machine } = reading.host;
    let judge: string | undefined;
    for (const at of machine?.given.judge ? [] : test.assertions.filter(isGraded)) {
      if (!machine) {
        reading.notes.add(
          "Some assertions are questions for a judge. Choose one when you start a batch: the file's grader is not kept.",
        );
        return undefined;
      }
      const own = await this.model(at, test, "text");
      if (judge && own !== judge)
        at.refuse(
          `Two graders in one test, ${judge} and ${own}, are not supported. Keep one, or pass --judge.`,
        );
      judge = own;
    }
    return judge;
  }

  async model(at: Entry, test: Test, use: "text" | "embedding"): Promise<string> {
    const { reading, models } = this;
    const named = [at.get("provider"), test.option("provider"), this.fallback];
    for (const [index, entry] of named.entries()) {
      const found = await readGrader(reading, entry, use, models, index === 0);
      if (found) return found;
    }
    const [key, id] = fallbacks[use].find(([name]) => reading.env[name] || !reading.host.machine) ?? [];
    const found = id && (await readGrader(reading, Entry.at(at.place, id), use, models, true));
    if (!found) return at.refuse(`The ${at.get("type").value} assertion ${advice[use]}.`);
    const why = reading.host.machine ? ` with ${key}` : "";
    reading.notes.add(
      `No ${use === "text" ? "grader" : "embedding model"} is named, so it is ${found}, as in promptfoo${why}.`,
    );
    return found;
  }
}
