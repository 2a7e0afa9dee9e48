/** Braces that never close are tried again from each one, so the characters that are read have a limit. */
const mostRead = 5_000_000;

/** The JSON text of the whole, if `JSON.parse` takes it as it is. */
export function wholeValue(text: string): string[] {
  try {
    JSON.parse(text);
    return [text];
  } catch {
    return [];
  }
}

/**
 * The JSON text of each outermost object in a text. Bare keys, single quotes, trailing commas, `//` comments and
 * missing closing braces are forgiven.
 */
export async function looseObjects(text: string): Promise<string[]> {
  const { parse } = (await import("yaml")).default;
  const forgiving = (source: string): string[] => {
    const bare = source.replace(/("(?:[^"\\]|\\.)*"|'[^'\n]*'|:\/\/)|\/\/.*/g, "$1");
    try {
      return [JSON.stringify(parse(bare, { logLevel: "error", uniqueKeys: false }))];
    } catch {
      return [];
    }
  };
  const objects: string[] = [];
  let read = 0;
  for (let start = text.indexOf("{"); start >= 0; ) {
    const { end, open } = closing(text, start);
    read += end - start;
    if (read > mostRead) throw new Error("the text has too many open braces to search");
    const source = text.slice(start, end) + "}".repeat(open);
    const [object] = wholeValue(source).length > 0 ? [source] : forgiving(source);
    if (object) objects.push(object);
    start = text.indexOf("{", object ? end : start + 1);
  }
  return objects;
}

function closing(text: string, start: number): { end: number; open: number } {
  let [open, isQuoted] = [0, false];
  for (let at = start; at < text.length; at++) {
    const character = text[at];
    if (isQuoted && character === "\\") at++;
    else if (character === '"') isQuoted = !isQuoted;
    else if (!isQuoted && character === "{") open++;
    else if (!isQuoted && character === "}" && --open === 0) return { end: at + 1, open };
  }
  return { end: text.length, open };
}
