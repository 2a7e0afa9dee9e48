import { createHash } from "node:crypto";
import { mkdtemp, readdir, rm } from "node:fs/promises";
import { tmpdir } from "node:os";
import { join } from "node:path";
import { describe, expect, it, onTestFinished, vi } from "vitest";
import { sendJson, startLocalServer } from "../testing/local-server";
import { ollamaFolder } from "./ollama-folder";
import { setUpModels } from "./set-up-models";
import { starterModels } from "./starter-models";

interface World {
  installed?: string[];
  /** What every pull fails with. */
  pullError?: string;
  /** Matches the repositories that the hub has. */
  hub?: RegExp;
  /** Spoils the first so many downloads of weights. */
  damage?: { kind: "cut" | "altered"; times: number };
}

const blocked = "pull model manifest: dial tcp: no such host";
const content = "the whole file";
const checksum = createHash("sha256").update(content).digest("hex");

async function arrange({ installed = [], pullError, hub, damage }: World) {
  const seen = { pulls: 0, downloads: 0, uploads: new Set<string>(), said: "" };
  const ollama = await startLocalServer(({ url, method }, body, response) => {
    if (url === "/api/tags") return sendJson(response, 200, { models: installed.map((name) => ({ name })) });
    if (url === "/api/show") return sendJson(response, 200, {});
    if (url?.startsWith("/api/blobs/")) {
      if (method === "POST") seen.uploads.add(String(body));
      return response.writeHead(method === "POST" ? 201 : 404).end();
    }
    if (url === "/api/pull") seen.pulls++;
    if (url === "/api/pull" && pullError) return sendJson(response, 200, { error: pullError });
    const { name, model } = JSON.parse(String(body));
    installed.push(name ?? model);
    return sendJson(response, 200, { status: "success" });
  });
  const mirror = await startLocalServer(({ url = "", method }, _body, response) => {
    if (!hub?.test(url)) return response.writeHead(403).end();
    const weights = method === "GET" && url.endsWith(".safetensors");
    const spoilt = weights && ++seen.downloads <= (damage?.times ?? 0);
    response.writeHead(200, { "Content-Length": content.length, "X-Linked-ETag": `"${checksum}"` });
    if (spoilt && damage?.kind === "cut") return response.write("the", () => response.destroy());
    return response.end(spoilt ? content.toUpperCase() : content);
  });
  const dataDir = await mkdtemp(join(tmpdir(), "crosscheck-models-"));
  vi.stubEnv("HF_ENDPOINT", mirror.url);
  vi.stubEnv("no_proxy", "127.0.0.1");
  onTestFinished(async () => {
    vi.unstubAllEnvs();
    await Promise.all([ollama.close(), mirror.close(), rm(dataDir, { recursive: true })]);
  });
  const report = ({ status }: { status: string }) => {
    seen.said += `${status}\n`;
  };
  return { seen, dataDir, setUp: () => setUpModels({ ollamaHost: ollama.url, dataDir, report }) };
}

describe("setUpModels", () => {
  it("pulls the starter that is missing, and nothing the second time", async () => {
    const { setUp, seen } = await arrange({ installed: ["gemma3:4b"] });
    const starters = { producer: starterModels.producer.id, judge: starterModels.judge.id };
    expect([await setUp(), await setUp()]).toEqual([starters, starters]);
    expect(seen.pulls).toBe(1);
  });

  it.each([
    [/./, [], "qwen2.5-1.5b-instruct", "smollm2-1.7b-instruct", /less than the starter pair\. Do not rely/],
    [/SmolLM2/, [], "smollm2-1.7b-instruct", "smollm2-360m-instruct", /one family/],
    [/135M/, [], "smollm2-135m-instruct", null, /will not be judged/],
    [/./, ["qwen3:4b-instruct"], "qwen3:4b-instruct", "smollm2-1.7b-instruct", /Settled/],
    [/./, ["gemma3:4b"], "qwen2.5-1.5b-instruct", "gemma3:4b", /Settled/],
  ])(
    "with the hub's %s and %j installed, settles for %s and %s",
    async (hub, installed, producer, judge, note) => {
      const { setUp, seen } = await arrange({ pullError: blocked, hub, installed });
      expect(await setUp()).toEqual({ producer: `ollama/${producer}`, judge: judge && `ollama/${judge}` });
      expect(seen.said).toMatch(note);
    },
  );

  it("downloads nothing twice and leaves no download behind", async () => {
    const { setUp, seen, dataDir } = await arrange({ pullError: blocked, hub: /SmolLM2/ });
    expect(await setUp()).toEqual(await setUp());
    expect(seen.downloads).toBe(2);
    expect(await readdir(ollamaFolder(dataDir).downloads)).toEqual([]);
  });

  it.each(["cut", "altered"] as const)("fetches a file again that arrived %s", async (kind) => {
    const { setUp, seen } = await arrange({ pullError: blocked, hub: /135M/, damage: { kind, times: 1 } });
    await setUp();
    expect([...seen.uploads]).toEqual([content]);
  });

  it("imports nothing that never arrives whole, and says what to do", async () => {
    const { setUp, seen } = await arrange({
      pullError: blocked,
      hub: /135M/,
      damage: { kind: "cut", times: 99 },
    });
    await expect(setUp()).rejects.toThrow(/HF_ENDPOINT/);
    expect(seen.uploads.size).toBe(0);
  });

  it("does not take a full disk for a blocked registry", async () => {
    const { setUp } = await arrange({ pullError: "write: no space left on device", hub: /./ });
    await expect(setUp()).rejects.toThrow(/no space left/);
  });
});
