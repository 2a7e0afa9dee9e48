import { endsInsideFence } from "./fence";

const token = [
  /<[|｜][\w▁]{1,30}[|｜]>/, // <|eot_id|>, <｜end▁of▁sentence｜>
  /<(?:end_of_turn|eos|bos|pad|unk|turn\||seed:eos|EOT|\/s)>/,
  /\[(?:end of text|EOS|END FINAL RESPONSE|\|endofturn\|)\]/,
  /> EOF by user/, // llama.cpp
]
  .map(({ source }) => source)
  .join("|");

const role = "(?:assistant|model)";
const opening = new RegExp(
  String.raw`\s*(?:<\|im_start\|>${role}|<start_of_turn>${role}|<\|start_header_id\|>${role}|<s>(?=\s)|${token})`,
  "y",
);
const closing = new RegExp(`(?:${token})$`);
/** A server that misses the end of a turn lets the model go on to write the next one. */
const nextTurn = new RegExp(
  String.raw`(?:${token})\s{0,4}(?:<\|(?:im_start|start_header_id|user|assistant)\|>|<start_of_turn>|(?:<s> ?)?\[INST\])`,
);
const longestToken = 40;

/** Without the tokens of a chat template before it. One that `prompt` names was asked for, and stays. */
export function withoutOpeningTokens(text: string, prompt: string): string {
  let start = 0;
  opening.lastIndex = 0;
  for (let found = opening.exec(text); found; found = opening.exec(text)) {
    // These open a thought or a tool call, which are told by them.
    if (/channel|start\||th(?:ink|ought)|tool|python_tag/i.test(found[0].replace("im_start", ""))) break;
    if (prompt.includes(found[0].trim())) break;
    start = opening.lastIndex;
  }
  return start > 0 ? text.slice(start).trimStart() : text;
}

/** The text up to the end of the model's turn. */
export function withoutEndTokens(text: string, prompt: string): string {
  const next = nextTurn.exec(text);
  const isShown =
    !next || /<\|im_start|<\|start_header|<start_of_turn|\[INST\]|`$/.test(text.slice(0, next.index));
  const runsOn = !isShown && !endsInsideFence(text.slice(0, next.index)) && !prompt.includes(next[0]);
  let rest = runsOn ? text.slice(0, next.index) : text;
  const kept = new Map([["</s>", text.includes("<s>") || prompt.includes("</s>")]]);
  for (;;) {
    const trimmed = rest.trimEnd();
    const last = closing.exec(trimmed.slice(-longestToken))?.[0];
    if (last === undefined) return rest === text ? text : trimmed;
    if (!kept.has(last)) kept.set(last, kept.size > 20 || prompt.includes(last));
    if (kept.get(last)) return rest;
    rest = trimmed.slice(0, -last.length);
  }
}
