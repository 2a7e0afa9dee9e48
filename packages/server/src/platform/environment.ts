import { resolve } from "node:path";
import { parseInput } from "@crosscheck/core/parse/parse-input";
import type { Endpoint } from "@crosscheck/providers/endpoint";
import { environmentEndpoints } from "@crosscheck/providers/environment-endpoints";
import { parseOllamaHost } from "@crosscheck/providers/ollama/ollama-host";
import { z } from "zod";
import { shortestSecret } from "./secret-file";

export interface Environment {
  databaseUrl: string | undefined;
  dataDir: string;
  /** What keys are encrypted with. Without it, a file in the data directory holds one. */
  secret: string | undefined;
  host: string;
  port: number;
  /** Where people reach the dashboard, for links. No trailing slash. */
  publicUrl: string;
  /** Whether `publicUrl` was given, and not made up from the host and the port. */
  hasPublicUrl: boolean;
  ollamaHost: string | undefined;
  contextTokens: number | undefined;
  silenceSeconds: number | undefined;
  /** `openai` and `anthropic`, where their variables are set. */
  endpoints: Endpoint[];
}

function wholeNumber(min: number, max: number): z.ZodType<number> {
  const error = `Give a whole number from ${min} to ${max}.`;
  return z.coerce.number(error).int(error).min(min, error).max(max, error);
}

export const variablesSchema = z.object({
  DATABASE_URL: z
    .string()
    .regex(/^postgres(?:ql)?:\/\//, "Give a URL such as postgresql://user:password@host/database.")
    .optional()
    .describe("A PostgreSQL to use instead of the embedded database."),
  CROSSCHECK_DATA_DIR: z
    .string()
    .default(".crosscheck")
    .describe("Holds the embedded database, and an Ollama that Crosscheck installed."),
  CROSSCHECK_PUBLIC_URL: z
    .url({ protocol: /^https?$/, error: "Give a URL such as https://crosscheck.example.com." })
    .optional()
    .describe(
      "The address that people use, for links. By default from `HOST` and `PORT`. With `https`, cookies are marked secure.",
    ),
  CROSSCHECK_SECRET: z
    .string()
    .min(
      shortestSecret,
      `Give at least ${shortestSecret} random characters, such as from "openssl rand -hex 32".`,
    )
    .optional()
    .describe(
      `Encrypts saved keys. At least ${shortestSecret} characters, and the same for every process on one database. By default, the file \`secret.key\` in the data directory.`,
    ),
  CROSSCHECK_CONTEXT_TOKENS: wholeNumber(256, 10_000_000)
    .optional()
    .describe(
      "The context window asked of Ollama, which prompt and reply share. By default 8192, or the model's own if that is shorter.",
    ),
  CROSSCHECK_SILENCE_SECONDS: wholeNumber(1, 86_400)
    .optional()
    .describe("A call whose provider sends nothing for this long is ended and tried again. By default 3600."),
  HOST: z.string().default("127.0.0.1").describe("The address that the server listens on."),
  PORT: wholeNumber(1, 65535).default(3000).describe("The port that it listens on."),
  OLLAMA_HOST: z
    .string()
    .optional()
    .describe(
      "Read as Ollama reads it: `host`, `host:port`, `:port` or a URL, with any `user:password@`. By default `127.0.0.1:11434`.",
    ),
});

type Variables = Record<string, string | undefined>;

/** An empty variable counts as unset. */
function read<T>(schema: z.ZodType<T>, variables: Variables): T {
  const given = Object.entries(variables).flatMap(([name, value]) =>
    value?.trim() ? [[name, value.trim()]] : [],
  );
  return parseInput(schema, Object.fromEntries(given), "An environment variable is wrong");
}

/** What the commands that need no server read, so that another program's PORT or DATABASE_URL cannot stop them. */
export function readModelEnvironment(
  variables: Variables,
): Pick<Environment, "ollamaHost" | "contextTokens" | "silenceSeconds" | "endpoints"> {
  const found = read(
    variablesSchema.pick({
      OLLAMA_HOST: true,
      CROSSCHECK_CONTEXT_TOKENS: true,
      CROSSCHECK_SILENCE_SECONDS: true,
    }),
    variables,
  );
  return {
    ollamaHost: found.OLLAMA_HOST,
    contextTokens: found.CROSSCHECK_CONTEXT_TOKENS,
    silenceSeconds: found.CROSSCHECK_SILENCE_SECONDS,
    endpoints: environmentEndpoints(variables),
  };
}

export function readEnvironment(variables: Variables): Environment {
  const found = read(variablesSchema, variables);
  // Refused here, before a database has been opened for nothing.
  parseOllamaHost(found.OLLAMA_HOST);
  const reachable = ["0.0.0.0", "::"].includes(found.HOST) ? "127.0.0.1" : found.HOST;
  const ownUrl = `http://${reachable.includes(":") ? `[${reachable}]` : reachable}:${found.PORT}`;
  return {
    ...readModelEnvironment(variables),
    databaseUrl: found.DATABASE_URL,
    dataDir: resolve(found.CROSSCHECK_DATA_DIR),
    secret: found.CROSSCHECK_SECRET,
    host: found.HOST,
    port: found.PORT,
    hasPublicUrl: found.CROSSCHECK_PUBLIC_URL !== undefined,
    publicUrl: found.CROSSCHECK_PUBLIC_URL ? new URL(found.CROSSCHECK_PUBLIC_URL).origin : ownUrl,
  };
}
