import { requestIndex } from "../case/open-conversation";
import type { Transcript } from "../case/transcript";
import { mapTexts } from "../parse/map-texts";

/** An open conversation with its variables filled. Its last request is the `task`, which is filled already. */
export function fillMessages(steps: Transcript, task: string, fill: (text: string) => string): Transcript {
  const request = requestIndex(steps);
  return steps.map((step, index) =>
    index === request
      ? { type: "message", role: "user", text: task }
      : (mapTexts(step, (text) => fill(text)) as typeof step),
  );
}
