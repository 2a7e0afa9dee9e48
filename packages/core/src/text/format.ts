/** 12345 -> "12,345", whatever the machine's locale. Intl is avoided: it takes longer to load than a run. */
export function formatNumber(value: number): string {
  if (value >= 0 && value < 1000) return String(value);
  const [whole = "", fraction] = String(value).split(".");
  return whole.replace(/\B(?=(\d{3})+$)/g, ",") + (fraction ? `.${fraction}` : "");
}

/** plural(1, "item") -> "1 item"; plural(2, "entry", "entries") -> "2 entries". */
export function plural(count: number, one: string, many = `${one}s`): string {
  return `${formatNumber(count)} ${count === 1 ? one : many}`;
}

/** The text on one line, cut to `length` characters with an ellipsis. */
export function excerpt(text: string, length: number): string {
  if (text.length <= length) return text.trim().replace(/\s+/g, " ");
  const characters = [
    ...text
      .trim()
      .slice(0, length * 8)
      .replace(/\s+/g, " "),
  ];
  if (characters.length <= length) return characters.join("");
  return `${characters
    .slice(0, length - 1)
    .join("")
    .trimEnd()}…`;
}

/** "Paris, Rome and Oslo" */
export function listOf(names: readonly string[]): string {
  return names.length > 1 ? `${names.slice(0, -1).join(", ")} and ${names.at(-1)}` : names.join("");
}

export function byteLength(text: string): number {
  return new TextEncoder().encode(text).length;
}
