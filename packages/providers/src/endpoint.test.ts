import { describe, expect, it } from "vitest";
import { leastPromptTokens, refuseCutPrompt } from "./cut-prompt";
import { environmentEndpoints } from "./environment-endpoints";
import { hideKey } from "./hide-key";
import { isLocalUrl } from "./is-local-url";
import { readEndpointUrl } from "./read-endpoint";
import { retryAfterMs } from "./retry-after";

describe("the environment", () => {
  it.each([
    [{}, []],
    [{ OPENAI_API_KEY: " ", ANTHROPIC_BASE_URL: "http://gateway" }, []],
    [{ OPENAI_API_KEY: '"k-1"\r' }, [{ name: "openai", url: "https://api.openai.com/v1", apiKey: "k-1" }]],
    [
      { ANTHROPIC_API_KEY: "k-1", CROSSCHECK_ANTHROPIC_HEADERS: "A-B: c: d\ne:f" },
      [{ headers: { "a-b": "c: d", e: "f" } }],
    ],
    [
      { OPENAI_API_KEY: "k-1", CROSSCHECK_OPENAI_HEADERS: "a=b" },
      [{ problem: expect.stringMatching(/^CROSSCHECK_OPENAI_HEADERS must/) }],
    ],
    [{ OPENAI_BASE_URL: "http://box/v1/" }, [{ url: "http://box/v1", apiKey: null }]],
    [
      { ANTHROPIC_API_KEY: "k-2", ANTHROPIC_BASE_URL: "http://gateway" },
      [{ name: "anthropic", url: "http://gateway" }],
    ],
    [
      { OPENAI_API_KEY: "k-1", OPENAI_BASE_URL: "box" },
      [{ url: "", apiKey: null, problem: expect.stringMatching(/^OPENAI_BASE_URL must be a URL/) }],
    ],
    [{ OPENAI_API_KEY: "k…1" }, [{ problem: expect.stringMatching(/^OPENAI_API_KEY must/) }]],
  ])("%j gives %j", (variables, endpoints) => {
    expect(environmentEndpoints(variables)).toMatchObject(endpoints);
  });
});

it.each([
  ["openai", " HTTP://Box:80/v1/chat/completions ", "http://box/v1"],
  ["anthropic", "https://box/anthropic/v1/", "https://box/anthropic"],
  ["ollama", "box", "http://box:11434"],
  ["ollama", "http://box:11434/v1", "http://box:11434"],
])("reads the %s address %j as %s", (kind, text, url) => {
  expect(readEndpointUrl(kind, text, "It")).toBe(url);
});

it("tells local addresses from others", () => {
  const local = [
    "localhost",
    "127.0.0.1",
    "[::1]",
    "10.1.2.3",
    "172.31.0.1",
    "192.168.0.9",
    "gpu",
    "host.docker.internal",
  ];
  const others = ["172.32.0.1", "192.0.2.1", "10.example.com", "localhost.example", "[2001:db8::1]"];
  expect([...local, ...others].filter((host) => isLocalUrl(`http://${host}/v1`))).toEqual(local);
});

it.each([
  [{ "retry-after": "2" }, 2000],
  [{ "retry-after": "2", "retry-after-ms": "250.5" }, 251],
  [{ "retry-after": "Wed, 21 Oct 2015 07:28:30 GMT", date: "Wed, 21 Oct 2015 07:28:00 GMT" }, 30_000],
  [{ "retry-after": "Wed, 21 Oct 2015 07:28:30 GMT" }, 0],
  [{ "retry-after": "-1" }, null],
  [{ "retry-after": "soon" }, null],
  [{}, null],
])("reads %j as a wait of %j ms", (headers, wait) => {
  expect(retryAfterMs(new Headers(headers))).toBe(wait);
});

it.each([
  ["sk-a1b2/c3d4+e5f6", "Bad: sk-a1b2/c3d4+e5f6.", "Bad: [key]."],
  ["sk-a1b2/c3d4+e5f6", "Bad: sk-a1b2%2Fc3d4%2Be5f6", "Bad: [key]"],
  ["sk-a1b2/c3d4+e5f6", "Bad: sk-a1b2/c3…", "Bad: [key]…"],
  ["sk-a1b2/c3d4+e5f6", "Bad: sk-a1*******e5f6. See", "Bad: [key]. See"],
  ["ann:s3cret", `Bad: Basic ${btoa("ann:s3cret")}`, "Bad: Basic [key]"],
  ["s3.t", "Bad key:s3.t, not s3xt", "Bad key:[key], not s3xt"],
  ["sk-a1b2/c3d4+e5f6", "****FAILED****", "****FAILED****"],
  ["ollama", "Start ollama", "Start ollama"],
])("hides %j in %j", (key, text, hidden) => {
  expect(hideKey(text, key)).toBe(hidden);
});

describe("a cut prompt", () => {
  const asking = (content) => ({ messages: [{ role: "user", content }] });

  it("is not suspected for what tokenizers pack tightly", () => {
    expect(leastPromptTokens(asking(`${"-".repeat(9000)}${" ".repeat(9000)}${"\n".repeat(9000)}`))).toBe(0);
    expect(leastPromptTokens(asking("international responsibilities"))).toBe(2);
  });

  it.each([
    [8000, 2050, true],
    [4200, 4096, true],
    [4096, 4096, false],
    [8000, 6500, false],
    [900, 100, false],
  ])("is told from %d words and a count of %d: %s", (words, inputTokens, cut) => {
    const check = () => refuseCutPrompt("m", asking("word ".repeat(words)), { usage: { inputTokens } }, "");
    if (cut) expect(check).toThrow(/cut the prompt/);
    else expect(check).not.toThrow();
  });
});
