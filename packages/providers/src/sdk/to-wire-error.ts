import { WireError } from "../wire-error";
import type { Connection } from "./connection";
import { readErrorBody } from "./read-error-body";

/** What lies behind an SDK's error: a `WireError`, or else why no connection was made. */
export function toWireError(error: unknown, connection: Connection): unknown {
  if (connection.failure() !== undefined) return connection.failure();
  if (error instanceof WireError) return error;
  if (error instanceof SyntaxError) return new WireError("unreadable", "not JSON");
  // Both SDKs keep the body of an error event there.
  if (error instanceof Error && "error" in error && error.error) {
    const { message, ...rest } = readErrorBody(error.error);
    return new WireError("error-line", message || "no reason given", rest);
  }
  return new WireError("cut", "The connection broke.", { cause: error });
}
