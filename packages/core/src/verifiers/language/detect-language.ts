import { francAll } from "franc";
import { wordSet } from "../../text/word-list";
import { languages } from "../../wording/languages";

const sampleLength = 6000;
/** Letter trigrams say little about fewer letters than this. */
const enoughLetters = 60;
/** A language that scores this close to the best one cannot be ruled out. */
const closeScore = 0.9;
const clearScore = 0.8;

/** Models fall back into English, whose trigrams can score close to French or Italian. Its small words tell it apart. */
const englishWords = wordSet(
  "the and that with you your this are it have would can not which from be they there what",
);
const englishShare = 0.12;

/** The text's language, with the benefit of the doubt given to `expected`. Null when it cannot be told. */
export function detectLanguage(text: string, expected: string): string | null {
  const sample = sampleOf(text).replace(/https?:\/\/\S+|`[^`\n]*`/g, " ");
  const { scripts = [], codes = [] } = languages.get(expected) ?? {};
  const letters = sample.match(/[\p{L}\p{M}]/gu)?.length ?? 0;
  if (letters === 0) return null;
  const inScript = keepScripts(sample, scripts);
  const own = inScript.replaceAll(" ", "").length;
  // One ideograph or Hangul block says about as much as three letters.
  const weighted = own * (/Han/.test(scripts.join()) ? 3 : 1);
  if (weighted < letters - own) return rank(sample)[0]?.name ?? "another script";
  if (codes.length === 0) return expected;

  const ranking = rank(inScript);
  const score = ranking.find(({ code }) => codes.includes(code))?.score ?? 0;
  if (expected !== "English" && ranking[0]?.name === "English" && hasEnglishWords(inScript))
    return weighted >= enoughLetters ? "English" : null;
  if (score >= closeScore) return expected;
  const isClear = weighted >= enoughLetters * (score < clearScore ? 1 : 5);
  return isClear ? (ranking[0]?.name ?? null) : null;
}

function hasEnglishWords(text: string): boolean {
  const words = text.toLowerCase().trim().split(" ");
  return words.filter((word) => englishWords.has(word)).length >= englishShare * words.length;
}

/** The start, middle and end of a long text. */
function sampleOf(text: string): string {
  if (text.length <= sampleLength) return text;
  const part = sampleLength / 3;
  return [0, (text.length - part) >> 1, text.length - part].map((at) => text.slice(at, at + part)).join(" ");
}

function keepScripts(text: string, scripts: string[]): string {
  return text.replace(new RegExp(`[^${scripts.map((script) => `\\p{sc=${script}}`).join("")}]+`, "gu"), " ");
}

function rank(text: string): { name: string; code: string; score: number }[] {
  const names = new Map(
    [...languages].flatMap(([name, { codes }]) => codes.slice(0, 1).map((code) => [code, name])),
  );
  const only = [...languages.values()].flatMap(({ codes }) => codes);
  return francAll(text, { only, minLength: 1 })
    .filter(([code]) => code !== "und")
    .map(([code, score]) => ({ name: names.get(code) ?? "another language", code, score }));
}
