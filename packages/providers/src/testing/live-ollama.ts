import { z } from "zod";

const liveOllamaSchema = z.object({
  url: z.string(),
  /** Always a trained model. */
  producer: z.string(),
  /** Other weights: a scripted model, unless a second trained one was asked for and could be had. */
  judge: z.string(),
});
export type LiveOllama = z.infer<typeof liveOllamaSchema>;

/** The server that `npm run test:live` started for this test run. */
export function liveOllama(): LiveOllama {
  const value = process.env.CROSSCHECK_LIVE_OLLAMA;
  if (!value) throw new Error("These tests need a real Ollama. Run them with: npm run test:live");
  return liveOllamaSchema.parse(JSON.parse(value));
}

/** What `ollama cp` does. Returns the id of the copy. */
export async function copyModel(url: string, id: string, destination: string): Promise<string> {
  const body = JSON.stringify({ source: id.replace(/^ollama\//, ""), destination });
  const response = await fetch(`${url}/api/copy`, { method: "POST", body });
  if (!response.ok) throw new Error(await response.text());
  return `ollama/${destination}`;
}
