import { cp, mkdtemp, rm } from "node:fs/promises";
import { tmpdir } from "node:os";
import { join } from "node:path";
import { launch } from "../apps/cli/src/testing/crosscheck";
import { quietPorts } from "./quiet-ports";

/** A server of its own, on an empty data directory or on a copy of `from`. */
export async function startSite({
  ollamaHost,
  from,
  isSetUp = from !== undefined,
}: {
  ollamaHost?: string;
  from?: string;
  isSetUp?: boolean;
} = {}) {
  const [port, silentPort] = await quietPorts();
  const dataDir = await mkdtemp(join(tmpdir(), "crosscheck-e2e-"));
  if (from) await cp(from, dataDir, { recursive: true });
  // An empty PATH, so that an Ollama on this machine is never started.
  const env = {
    PATH: "",
    PORT: String(port),
    CROSSCHECK_DATA_DIR: dataDir,
    OLLAMA_HOST: ollamaHost ?? `127.0.0.1:${silentPort}`,
    NODE_COMPILE_CACHE: join(process.env.E2E_TEMPLATE, "compiled"),
  };
  let server = launch(["serve"], { env });
  const greeting = await server.printed(isSetUp ? /is ready/ : /token=\S+\n/);
  return {
    url: `http://127.0.0.1:${port}`,
    dataDir,
    greeting,
    setupLink: greeting.match(/http\S+token=\S+/)?.[0],
    kill: () => server.stop("SIGKILL"),
    async restart() {
      await server.stop();
      server = launch(["serve"], { env });
      await server.printed(/is ready/);
    },
    async saveTo(folder: string) {
      await server.stop();
      await cp(dataDir, folder, { recursive: true });
    },
    async close() {
      await server.stop();
      await rm(dataDir, { recursive: true });
    },
  };
}
