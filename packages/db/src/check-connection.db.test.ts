import { spawnSync } from "node:child_process";
import { once } from "node:events";
import { mkdtempSync, readFileSync, rmSync } from "node:fs";
import { createServer } from "node:net";
import { tmpdir } from "node:os";
import { join } from "node:path";
import { TLSSocket } from "node:tls";
import { expect, it, onTestFinished } from "vitest";
import { openDatabase } from "./database";

const openssl = (words: string, cwd?: string) => spawnSync("openssl", words.split(" "), { cwd }).status === 0;

it.runIf(openssl("version"))("names the certificate of a server with a private authority", async () => {
  const folder = mkdtempSync(join(tmpdir(), "authority-"));
  onTestFinished(() => rmSync(folder, { recursive: true }));
  openssl(
    "req -x509 -newkey ec -pkeyopt ec_paramgen_curve:prime256v1 -nodes -subj /CN=db.example -keyout key -out cert",
    folder,
  );
  const [key, cert] = ["key", "cert"].map((name) => readFileSync(join(folder, name)));
  const server = createServer((socket) =>
    socket.once("data", () => {
      socket.write("S");
      new TLSSocket(socket, { isServer: true, key, cert }).on("error", () => {});
    }),
  ).listen(0, "127.0.0.1");
  onTestFinished(() => void server.close());
  await once(server, "listening");
  const open = (query: string) =>
    openDatabase({
      url: `postgresql://me@127.0.0.1:${server.address().port}/db?sslmode=require${query}`,
      dataDir: "",
      migrationsDir: "",
      onError() {},
    });

  await expect(open("")).rejects.toThrow(/certificate is from an authority.*sslrootcert=/);
  await expect(open(`&sslrootcert=${folder}/cert`)).rejects.toThrow(/certificate is for another host/);
  await expect(open(`&sslrootcert=${folder}/none`)).rejects.toThrow(/none.*Check the files/);
});
