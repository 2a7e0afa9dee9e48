/** A stretch of text that is one passage over and over. */
export interface Loop {
  /** All of it, less any list numbers. */
  text: string;
  passage: string;
  times: number;
}

/** A refrain, or a few rows that are alike, stay far below these. */
const least = { characters: 2000, times: 6 };

/** The last one may not have its stop yet. */
const listNumbers = /^ *\d+(?:[.)]|$(?!\s))/gm;

/** The loop in which a text ends, word for word. It takes time linear in the text. */
export function findLoop(whole: string): Loop | null {
  if (whole.length < least.characters) return null;
  const text = whole.replace(listNumbers, "");
  // Most texts end in words that they have not had before, which is far quicker to tell.
  if (text.indexOf(text.slice(-32)) === text.length - 32) return null;
  const fromEnd = (index: number): number => text.charCodeAt(text.length - 1 - index);
  // Knuth-Morris-Pratt's table, read backwards: an ending's length less its border is its shortest period.
  const borders = new Int32Array(text.length + 1);
  let [length, period] = [0, 0];
  for (let size = 2, border = 0; size <= text.length; size++) {
    while (border > 0 && fromEnd(size - 1) !== fromEnd(border)) border = borders[border] ?? 0;
    if (fromEnd(size - 1) === fromEnd(border)) border++;
    borders[size] = border;
    if (size >= least.times * (size - border)) [length, period] = [size, size - border];
  }
  if (length < least.characters) return null;
  const looped = text.slice(-length);
  return { text: looped, passage: looped.slice(0, period), times: Math.floor(length / period) };
}
