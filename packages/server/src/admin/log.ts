import { type DestinationStream, destination, type Logger, pino } from "pino";

export type Log = Logger;

export const logLevels = ["error", "warn", "info"] as const;

const secretName = /KEY|SECRET|TOKEN$|PASSWORD/;

/** What may be a secret wherever it stands: a bearer token, a link's token, a URL's password. */
const secretShapes = [
  /(?<=Bearer )[^\s"\\]+/gi,
  /(?<=[?&]token=)[^\s"&\\]+/g,
  /(?<=:\/\/[^\s/:@"]{0,100}:)[^\s/@"]+(?=@)/g,
];

/** JSON lines on standard error, cleaned of the secrets in `variables` and of anything shaped like one. */
export function createLog(
  level: (typeof logLevels)[number],
  variables: Record<string, string | undefined>,
  to: DestinationStream = destination({ fd: 2, sync: true }).on("error", () => {}),
): Log {
  const secrets = Object.entries(variables).flatMap(([name, value = ""]) =>
    secretName.test(name) && value.trim().length >= 8 ? JSON.stringify(value.trim()).slice(1, -1) : [],
  );
  const clean = (line: string): string =>
    [...secrets, ...secretShapes].reduce<string>((text, secret) => text.replaceAll(secret, "[hidden]"), line);
  return pino(
    {
      level,
      base: { pid: process.pid },
      timestamp: () => `,"time":"${new Date().toISOString()}"`,
      formatters: { level: (label) => ({ level: label }) },
      serializers: { error: describeError },
      hooks: { streamWrite: clean },
    },
    to,
  );
}

/** Only these fields, since a driver's error may carry its client, with the password, or the row that it refused. */
function describeError(error: unknown, depth = 0): object {
  if (!(error instanceof Error))
    return { message: String((error as { message?: unknown } | null)?.message ?? error) };
  const { name, message, stack, code, cause } = error as NodeJS.ErrnoException;
  return {
    name,
    message,
    code,
    stack,
    cause: cause && depth < 5 ? describeError(cause, depth + 1) : undefined,
  };
}
