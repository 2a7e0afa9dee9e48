import { endsInsideFence } from "./fence";
import { escapePattern } from "./pattern";
import { oneOf, phrase } from "./word-list";

interface Split {
  answer: string;
  thinking: string;
}

interface Marks {
  open: string;
  close: string;
  /** A task may want this as an element of the answer, and then names it. */
  ordinary?: true;
  /** It may hold the answer itself: when a task has such words, or when nothing follows it. */
  answers?: RegExp;
}

const tag = (name: string): Marks => ({ open: `<${name}>`, close: `</${name}>` });

const marks: Marks[] = [
  ...["think", "thinking", "seed:think"].map(tag),
  ...["thought", "thoughts", "reasoning", "scratchpad", "tool_call", "tool_response"].map(
    (name): Marks => ({ ...tag(name), ordinary: true }),
  ),
  { ...tag("analysis"), answers: /analy[sz]|\bxml\b|\btags\b/i },
  { open: "[THINK]", close: "[/THINK]" }, // Magistral
  { open: "◁think▷", close: "◁/think▷" }, // Kimi
  { open: "<|begin_of_thought|>", close: "<|end_of_thought|>" }, // OpenThinker
  { open: "<|START_THINKING|>", close: "<|END_THINKING|>" }, // Command
  { open: "<|channel>thought", close: "<channel|>" }, // Gemma
  { open: "<unused94>thought", close: "<unused95>" }, // MedGemma
  { open: "Thinking...\n", close: "...done thinking." }, // ollama run
  { open: "Here is my thought process:", close: "Here is my response:" }, // Granite
  { open: "Here are my reasoning steps:", close: "[BEGIN FINAL RESPONSE]" }, // Apriel
  { open: "[Start thinking]", close: "[End thinking]" }, // llama.cpp
  { open: '<details type="reasoning"', close: "</details>" }, // Open WebUI
  { open: "```thinking\n", close: "\n```" },
];

const patterns = marks.map((pair) => ({
  ...pair,
  opening: new RegExp(String.raw`\s*${escapePattern(pair.open)}`, "iy"),
  closing: new RegExp(escapePattern(pair.close), "gi"),
}));

// Some chat templates put the opening mark in the prompt, so that only the closing one is in the reply.
const loneClosing = /^<\/think>|(?<=[.!?])<\/think>|<\/think>(?=[ \t]*\r?\n\r?\n)|\[\/THINK\]|◁\/think▷/im;

/** The channels of gpt-oss, with their special tokens or as a decoder leaves them that drops those. */
const channels = {
  opening: /^\s*(?:<\|start\|>assistant)?<\|channel\|>(?:analysis|commentary|final)/,
  bareOpening: /^\s*(?:assistant)?analysis(?=[A-Z][a-z ]|[\s\S]*assistant(?:final|commentary))/,
  final: /<\|channel\|>final[^\n]{0,40}?<\|message\|>|assistantfinal/,
  call: /(?:<\|channel\|>|assistant)(?:commentary|analysis) to=/,
  marks: /<\|start\|>\w*|<\|channel\|>\w*|<\|\w+\|>|^\s*(?:assistant)?analysis/g,
};

/**
 * Separates the thinking that opens a reply from its answer. Thinking that never ends leaves no answer.
 * `prompt` is what the model was asked.
 */
export function splitThinking(text: string, prompt = ""): Split {
  return splitChannels(text) ?? splitMarked(text, prompt) ?? splitUnopened(text);
}

/** How thinking begins whose opening mark is in the prompt: "Okay, so I need to", "The user wants". */
const musing = phrase`^\W*(?:${oneOf("okay, ok, alright, all right, hmm+, so, well, first")}, (?!here)|thinking|(?:assistant)?analysis|嗯|好的?，|首先)|\b${oneOf(
  "the user, let me, let['’]s (?:see|think), (?:i|we) (?:need to|should|must|have to), i['’]m thinking",
)}\b`;

/**
 * Whether what has come of an answer may yet turn out to be thinking, when a closing mark follows. `hasThought`:
 * some was set apart already. `thinks`: the model is known to think.
 */
export function mayStillBeThinking(answer: string, hasThought: boolean, thinks: boolean): boolean {
  if (patterns.some(({ opening }) => matchAt(opening, answer, 0))) return true;
  return !hasThought && (thinks || musing.test(answer.slice(0, 200)));
}

function splitChannels(text: string): Split | null {
  const final = channels.final.exec(text);
  // "analysisResult = 1" is code, so with no token and no final channel it takes a sentence to tell.
  const isBare = channels.bareOpening.test(text) && (final || /^\s*\w+ [a-z]+ |to=/.test(text));
  if (!isBare && !channels.opening.test(text)) return null;
  const end = final?.index ?? channels.call.exec(text)?.index ?? text.length;
  return {
    answer: text.slice(end + (final?.[0].length ?? 0)).trimStart(),
    thinking: text.slice(0, end).replace(channels.marks, "").trim(),
  };
}

function splitMarked(text: string, prompt: string): Split | null {
  const known = patterns.filter(({ open, ordinary }) => !ordinary || !prompt.includes(open.slice(0, -1)));
  const thoughts: string[] = [];
  let at = 0;
  let lastCall: number | null = null;
  for (;;) {
    const pair = known.find(({ opening }) => matchAt(opening, text, at));
    if (!pair) break;
    const start = pair.opening.lastIndex;
    const close = matchAt(pair.closing, text, start);
    // Plain words open a thought only when their closing words follow.
    if (!close && /^\w/.test(pair.open)) break;
    if (pair.answers && (!close || pair.answers.test(prompt) || !text.slice(pair.closing.lastIndex).trim()))
      break;
    lastCall = pair.open === "<tool_call>" ? at : null;
    thoughts.push(text.slice(start, close?.index).trim());
    at = close ? pair.closing.lastIndex : text.length;
  }
  if (thoughts.length === 0) return null;
  // A call that no answer follows is all that the model gave, and is left for `complete` to report.
  if (lastCall !== null && /^\s*(?:<\|\w+\|>\s*)?$/.test(text.slice(at))) {
    at = lastCall;
    thoughts.pop();
  }
  const rest = text.slice(at).trimStart();
  // Hunyuan and models trained like R1-Zero put what follows the thought in a tag of its own.
  const tagged = prompt.includes("<answer") ? null : /^<answer>([\s\S]*)<\/answer>/.exec(rest);
  const answer = tagged ? (tagged[1] ?? "").trim() + rest.slice(tagged[0].length) : rest;
  return { answer, thinking: thoughts.join("\n\n") };
}

function splitUnopened(text: string): Split {
  const close = /\/think/i.test(text) ? loneClosing.exec(text) : null;
  const before = text.slice(0, close?.index);
  // A closing mark is part of the answer when the answer opened it, or shows it as code or in JSON.
  if (!close || /[<[◁]think[>\]▷]|`$|^\s*[[{]\s*["{]/i.test(before) || endsInsideFence(before))
    return { answer: text, thinking: "" };
  return { answer: text.slice(close.index + close[0].length).trimStart(), thinking: before.trim() };
}

function matchAt(pattern: RegExp, text: string, index: number): RegExpExecArray | null {
  pattern.lastIndex = index;
  return pattern.exec(text);
}
