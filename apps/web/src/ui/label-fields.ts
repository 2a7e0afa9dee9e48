/** The server names a field by its path in the request, and a person knows it by its label. */
export function labelFields(message: string, labels: [path: string, label: string][]): string {
  const known = new Map(labels);
  return message.replace(/(?<=^|\s)[\w.]+(?=: )/g, (path) => known.get(path) ?? path);
}
