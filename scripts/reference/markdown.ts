/** Outside code, Markdown would read `<file>` as a tag and `***` as emphasis. */
export function plain(text: string): string {
  return text.replace(/`[^`]*`|[<*]/g, (found) => (found.length > 1 ? found : `\\${found}`));
}

export function code(text: string): string {
  return `\`${text}\``;
}

export function table(head: string[], rows: string[][]): string {
  if (rows.length === 0) return "";
  const line = (cells: string[]) =>
    `| ${cells.map((cell) => plain(cell).replaceAll("|", "\\|")).join(" | ")} |`;
  return [head, head.map(() => "---"), ...rows].map(line).join("\n");
}

export function page(title: string, blocks: string[]): string {
  const notice = "<!-- Written by `npm run generate:reference`. Edit the source, not this page. -->";
  return `${[`# ${title}`, notice, ...blocks].filter(Boolean).join("\n\n")}\n`;
}
