import { gradesOf, listOf, quoteIn } from "@crosscheck/core/testing/scripted-model";
import { type ScriptedOllama, startScriptedOllama } from "@crosscheck/providers/testing/scripted-ollama";
import { startScriptedOpenAi } from "@crosscheck/providers/testing/scripted-openai";

export interface Models {
  ollama: ScriptedOllama;
  hostedUrl: string;
  /** While it hangs, `judge` never ends a reply. */
  judge: { hangs: boolean };
  close(): Promise<unknown>;
}

export async function startModels(apiKey: string): Promise<Models> {
  const judge = { hangs: false };
  const drafts = [listOf(4), listOf(5), listOf(5, "keep for a week in a cool place")];
  const ollama = await startScriptedOllama({
    models: {
      producer: { reply: () => ({ text: listOf(5), thinking: "Five, then." }) },
      // Each draft is a call of the tool and then a reply.
      writer: {
        tools: true,
        reply: (_, call) =>
          call % 2 === 0
            ? {
                toolCalls: [
                  {
                    name: "write_file",
                    arguments: { path: "~/Desktop/fruit.md", content: drafts[call / 2] },
                  },
                ],
              }
            : { text: "I have saved 5 fruits to ~/Desktop/fruit.md." },
      },
      broken: { reply: () => ({ status: 400, error: "The model cannot be loaded." }) },
      judge: {
        reply: (request) =>
          judge.hangs ? { text: "{ so far", ending: "hang" } : { text: gradesOf(9, {}, quoteIn(request)) },
      },
      strict: { reply: (_, call) => ({ text: gradesOf(call === 0 ? 6 : 9) }) },
      harsh: { reply: () => ({ text: gradesOf(3) }) },
      unreadable: { reply: () => ({ text: "Lovely work!" }) },
      stylist: {
        reply: () => ({ text: JSON.stringify({ tone: { quote: "1. Apples", reason: "Calm.", score: 9 } }) }),
      },
    },
  });
  const hosted = await startScriptedOpenAi({
    apiKey,
    models: {
      large: { reply: () => ({ text: listOf(5), inputTokens: 1200, outputTokens: 345, cachedTokens: 200 }) },
    },
  });
  return { ollama, hostedUrl: hosted.url, judge, close: () => Promise.all([ollama.close(), hosted.close()]) };
}
