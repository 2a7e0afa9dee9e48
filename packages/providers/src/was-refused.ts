import { rootCause } from "./root-cause";
import { WireError } from "./wire-error";

/** Failures to find the server, to connect to it or to trust it. */
const neverSent =
  /^(?:ECONNREFUSED|ENOTFOUND|EAI_AGAIN|EHOSTUNREACH|ENETUNREACH|(?:UND_ERR_)?CONNECT_TIMEOUT)$|CERT/;

/** Someone stopped waiting, which does not stop the model. 524 is Cloudflare's. */
const timeouts = [408, 504, 524];

/** Whether a request that failed so was not served. Behind a timeout or a broken reply a model may have run. */
export function wasRefused(failure: unknown): boolean {
  if (!(failure instanceof WireError)) return neverSent.test(rootCause(failure).code ?? "");
  const status = failure.fault === "status" ? failure.status : null;
  return status !== null && !timeouts.includes(status);
}
