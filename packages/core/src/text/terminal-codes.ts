// biome-ignore-all lint/suspicious/noControlCharactersInRegex: escape sequences are what is looked for

const code = new RegExp(
  [
    /(?:\x1b\[|\x9b)[0-?]{0,40}[ -/]{0,4}[@-~]/, // colours and the cursor
    /\x1b\][^\x07\x1b]{0,2000}(?:\x07|\x1b\\)/, // titles and links
    /\x1b(?:[()][A-Z\d]|[78=>M])/, // character sets and saved positions
    /\x07/, // the bell
  ]
    .map(({ source }) => source)
    .join("|"),
  "g",
);
const spinner = /[\u2800-\u28FF] ?(?:(?=\x1b\[)|\r(?!\n))/g;
/** `ollama run` wraps a line by rubbing out the start of a word, which it then prints again. */
const rubbedOut = /\x1b\[(\d{1,3})D\x1b\[0?K/g;

/** What a terminal would have shown of a command's output. */
export function withoutTerminalCodes(text: string): string {
  if (!/[\x07\x1b\x9b]|\r(?!\n)/.test(text)) return text;
  const parts = text.replace(spinner, "").split(rubbedOut);
  let shown = "";
  for (let index = 0; index < parts.length; index += 2) {
    const part = (parts[index] ?? "").replace(code, "");
    shown += part.slice(0, Math.max(0, part.length - Number(parts[index + 1] ?? 0)));
  }
  return shown;
}
