import { isLocalUrl } from "./is-local-url";

const variables = ["https_proxy", "HTTPS_PROXY", "http_proxy", "HTTP_PROXY"];

/** Whether a request goes by the environment's proxy settings. The private network is always reached directly. */
export function needsProxy(url: string): boolean {
  return !isLocalUrl(url) && variables.some((name) => process.env[name]);
}
