/** A title such as "[Draft] March" opens with a bracket too. JSON under a comment is refused as JSON. */
const json = /^\s*(?:(?:\/\/|#).*[\r\n]+){0,5}(?:\{|\[\s*(?:[[{"\]]|-?\d+\s*[,\]]|null\b|$))/;

const yamlLine = {
  marker: /^(?:---(?:\s|$)|%YAML)/,
  item: /^\s*-(?:\s|$)/,
  key: /^\s*["']?[\p{L}_$][\p{L}\p{N}_ -]{0,60}["']?\s?:(?:\s|$)/u,
  continued: /^(?:\s|[\]}]|\.\.\.$)/,
};

export function textFormat(text: string): "json" | "yaml" | "delimited" {
  if (json.test(text)) return "json";
  const lines = text
    .slice(0, 100_000)
    .split(/[\r\n]+/)
    .filter((line) => !/^\s*(?:#|$)/.test(line))
    .slice(0, 20);
  const [first = ""] = lines;
  if (yamlLine.marker.test(first) || yamlLine.item.test(first)) return "yaml";
  if (!yamlLine.key.test(first)) return "delimited";
  // A title such as "Exported: March" looks like a key, but the rows below it do not.
  const patterns = Object.values(yamlLine);
  const allYaml = lines.every((line) => patterns.some((pattern) => pattern.test(line)));
  return allYaml || /^cases:/m.test(text) ? "yaml" : "delimited";
}
