/** Strings are matched only to be passed over. */
const stringsAndNan = /"[^"\\]*(?:\\.[^"\\]*)*"?|\bNaN\b|-?\bInfinity\b/g;

/** Python writes a missing number into JSON as a bare NaN, which stands for what null does. */
export function withoutNan(json: string): string {
  if (!/(?:^|[:,[])\s*(?:NaN|-?Infinity)\b/.test(json)) return json;
  return json.replace(stringsAndNan, (found) => (found.startsWith('"') ? found : "null"));
}
