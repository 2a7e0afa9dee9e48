import type { SyntaxProblem } from "./syntax-problem";

const syntaxLanguages = ["json", "jsonc", "yaml", "javascript", "typescript", "python"] as const;

/** `jsonc` is JSON with comments and trailing commas. */
export type SyntaxLanguage = (typeof syntaxLanguages)[number];

export const syntaxLanguageNames: Record<SyntaxLanguage, string> = {
  json: "JSON",
  jsonc: "JSON with comments",
  yaml: "YAML",
  javascript: "JavaScript",
  typescript: "TypeScript",
  python: "Python",
};

const aliases: Record<SyntaxLanguage, string[]> = {
  json: ["json"],
  jsonc: ["jsonc"],
  yaml: ["yaml", "yml"],
  javascript: ["javascript", "js", "jsx", "mjs", "cjs"],
  typescript: ["typescript", "ts", "tsx", "mts", "cts"],
  python: ["python", "python3", "py"],
};

/** Takes a code fence's name or a file extension, with or without its dot. Null when there is no parser. */
export function syntaxLanguageOf(nameOrExtension: string): SyntaxLanguage | null {
  const name = nameOrExtension.toLowerCase().replace(/^\./, "");
  return syntaxLanguages.find((language) => aliases[language].includes(name)) ?? null;
}

type Parse = (source: string) => SyntaxProblem | null | Promise<SyntaxProblem | null>;

// Each parser takes longer to load than most checks take to run.
const parsers: Record<SyntaxLanguage, Parse> = {
  json: async (source) => (await import("./json-syntax")).jsonProblem(source, "json"),
  jsonc: async (source) => (await import("./json-syntax")).jsonProblem(source, "jsonc"),
  yaml: async (source) => (await import("./yaml-syntax")).yamlProblem(source),
  javascript: async (source) => (await import("./script-syntax")).scriptProblem(source, "javascript"),
  typescript: async (source) => (await import("./script-syntax")).scriptProblem(source, "typescript"),
  // This one needs Node. Pages import the verifiers to make plans and never run them, so Next leaves it out.
  python: async (source) =>
    (await import(/* turbopackIgnore: true */ "./python-syntax")).pythonProblem(source),
};

const loading = new Set<SyntaxLanguage>();

/** Python's parser takes half a second to start, in its own thread. One that fails to is reported when it is used. */
export function loadParser(language: SyntaxLanguage): void {
  if (!loading.has(language)) findSyntaxError(language, "").catch(() => {});
  loading.add(language);
}

/**
 * The first place where `source` breaks the language's grammar, or null when it parses. Nothing is run.
 * Rejects when the source is nested too deeply to tell, or the parser gives up.
 */
export async function findSyntaxError(
  language: SyntaxLanguage,
  source: string,
): Promise<SyntaxProblem | null> {
  const start = source.startsWith("\uFEFF") ? 1 : 0;
  try {
    const problem = await parsers[language](source.slice(start));
    return problem && { ...problem, offset: Math.min(start + problem.offset, source.length) };
  } catch (error) {
    if (!(error instanceof RangeError)) throw error;
    throw new Error(`the ${syntaxLanguageNames[language]} is nested too deeply to parse`, { cause: error });
  }
}
