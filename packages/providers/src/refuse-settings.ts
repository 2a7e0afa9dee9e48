import { ModelError } from "@crosscheck/core/models/model-error";
import type { ProducerSettings, SettingName } from "@crosscheck/core/models/producer-settings";
import { excerpt, listOf } from "@crosscheck/core/text/format";

/** Names those of the `lacking` settings that are set. Null when none is. */
export function settingsRefusal(
  id: string,
  settings: ProducerSettings,
  lacking: (SettingName | false)[],
  said?: string,
): string | null {
  const named = lacking.flatMap((name) =>
    name && settings[name] !== undefined ? `${name} ${excerpt(JSON.stringify(settings[name]), 30)}` : [],
  );
  if (named.length === 0) return null;
  return `${id} does not take ${listOf(named)}${said ? ` (${said})` : ""}. Leave it out, or choose another producer.`;
}

export function throwRefusal(refusal: string | null): void {
  if (refusal) throw new ModelError("rejected", refusal, { retryable: false, refused: true });
}

const wireNames: Record<SettingName, RegExp> = {
  temperature: /temperature/i,
  seed: /\bseed\b/i,
  reasoningEffort: /effort|\bthink(?:ing)?\b/i,
  json: /schema|response_format|output_config\.format|\bjson\b|structured output|grammar|\bformat\b/i,
  topP: /top_?p/i,
  topK: /top_?k/i,
  frequencyPenalty: /frequency_?penalty/i,
  presencePenalty: /presence_?penalty/i,
  stop: /\bstop(?:_sequences)?\b/i,
  toolChoice: /tool[ _]choice/i,
};

/** The settings that a server's complaint speaks of. */
export function settingsIn(complaint: string): SettingName[] {
  return (Object.keys(wireNames) as SettingName[]).filter((name) => wireNames[name].test(complaint));
}
