import { InputError } from "@crosscheck/core/input-error";
import { describe, expect, it, onTestFinished, vi } from "vitest";
import { parseOllamaHost } from "./ollama-host";

describe("parseOllamaHost", () => {
  it.each([
    [undefined, "http://127.0.0.1:11434", "127.0.0.1:11434"],
    ["  ", "http://127.0.0.1:11434", "127.0.0.1:11434"],
    [":8080", "http://127.0.0.1:8080", "127.0.0.1:8080"],
    ["0.0.0.0", "http://127.0.0.1:11434", "127.0.0.1:11434"],
    ['"localhost:9"', "http://localhost:9", "localhost:9"],
    ["localhost:80", "http://localhost", "localhost:80"],
    ["::1", "http://[::1]:11434", "[::1]:11434"],
    ["[::1]", "http://[::1]:11434", "[::1]:11434"],
    ["[::]:5", "http://[::1]:5", "[::1]:5"],
    ["http://127.0.0.1:5/", "http://127.0.0.1:5", "127.0.0.1:5"],
    ["gpu.example", "http://gpu.example:11434", null],
    ["127.0.0.1.example", "http://127.0.0.1.example:11434", null],
    ["http://gpu.example", "http://gpu.example", null],
    ["https://localhost", "https://localhost", null],
    ["localhost/ollama/", "http://localhost:11434/ollama", null],
  ])("reads %j as %s", (value, url, loopback) => {
    expect(parseOllamaHost(value)).toMatchObject({ url, loopback, authorization: null });
  });

  it("moves credentials out of the address", () => {
    expect(parseOllamaHost("https://ann:p%40ss@gpu.example")).toMatchObject({
      url: "https://gpu.example",
      authorization: `Basic ${btoa("ann:p@ss")}`,
    });
  });

  it.each([
    "ftp://gpu.example",
    "host:port",
    "host:99999",
    "host:0",
    "two words",
    "[::1",
    "/run/ollama.sock",
  ])("refuses %j", (value) => {
    expect(() => parseOllamaHost(value)).toThrow(InputError);
  });

  it("keeps a password out of its complaint", () => {
    expect(() => parseOllamaHost("http://ann:secret@host:port")).toThrow('"http://host:port"');
  });
});

it("gives OLLAMA_API_KEY to Ollama's cloud alone", () => {
  vi.stubEnv("OLLAMA_API_KEY", "secret");
  onTestFinished(() => void vi.unstubAllEnvs());
  const hosts = ["https://ollama.com", "http://ollama.com", "https://ollama.com.example"];
  expect(hosts.map((host) => parseOllamaHost(host).authorization)).toEqual(["Bearer secret", null, null]);
});
