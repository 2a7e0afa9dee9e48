export type Query = Record<string, string | undefined>;

export interface ScreenProps {
  params: Promise<{ id?: string }>;
  searchParams: Promise<Record<string, string | string[] | undefined>>;
}

/** The address's parameters, with the first value of each but `tag`, and without the empty ones. */
export async function readQuery({ searchParams }: ScreenProps): Promise<Query> {
  const firsts = Object.entries(await searchParams).map(([name, value]) => [
    name,
    name === "tag" ? [value].flat().join() : [value].flat()[0],
  ]);
  return Object.fromEntries(firsts.filter(([, value]) => value));
}

export function withQuery(path: string, query: Query): string {
  const search = new URLSearchParams(
    Object.entries(query).flatMap(([name, value]) => (value ? [[name, value]] : [])),
  ).toString();
  return search ? `${path}?${search}` : path;
}
