const variables = ["https_proxy", "HTTPS_PROXY", "http_proxy", "HTTP_PROXY"];

/** Whether a request goes by the environment's proxy settings. The private network is always reached directly. */
export function needsProxy(url: string): boolean {
  return !isLocalUrl(url) && variables.some((name) => process.env[name]);
}

const localHosts = [
  /^(?:0|10|127)(?:\.\d+){3}$/,
  /^(?:192\.168|172\.(?:1[6-9]|2\d|3[01]))(?:\.\d+){2}$/,
  /^100\.(?:6[4-9]|[7-9]\d|1[01]\d|12[0-7])(?:\.\d+){2}$/, // shared address space, as Tailscale uses
  /^\[(?:::1?\]|f[cd][\da-f]{2}:|fe80:)/,
  /^[^.[]+$/, // localhost, gpu-box
  /\.(?:localhost|local|lan|internal|home\.arpa|ts\.net)$/,
];

/** Whether the address is on this machine or a private network, going by how it is written. */
export function isLocalUrl(url: string): boolean {
  const hostname = URL.canParse(url) ? new URL(url).hostname : "";
  return localHosts.some((pattern) => pattern.test(hostname));
}
