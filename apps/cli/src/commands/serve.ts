import { InputError } from "@crosscheck/core/input-error";
import { createGateway } from "@crosscheck/server/gateway/gateway";
import { openServices, openStorage, type Services } from "@crosscheck/server/platform/services";
import { issueSetupToken } from "@crosscheck/server/team/first-admin";
import { Worker } from "@crosscheck/server/worker/worker";
import { untilSignalled } from "../host/lifetime";
import { limitGarbage } from "../host/limit-garbage";
import { listen } from "../host/listen";
import { provideModels } from "../host/provide-models";
import { createRequestHandler } from "../host/request-handler";
import { serviceOptions } from "../host/service-options";
import { loadVerifiers } from "../own-verifiers/load-verifiers";
import { colours } from "../terminal/colours";

interface ServeOptions {
  concurrency: number;
  worker: boolean;
  setupModels?: true;
  dev?: true;
  verifier?: string[];
}

export async function serve({
  concurrency,
  worker,
  setupModels,
  dev,
  verifier,
}: ServeOptions): Promise<void> {
  const options = { ...serviceOptions(verifier), verifiers: await loadVerifiers(verifier) };
  const { environment } = options;
  if (!worker && !environment.databaseUrl) {
    throw new InputError(
      "--no-worker needs DATABASE_URL: no other process can work on the embedded database.",
    );
  }
  limitGarbage(environment);
  await untilSignalled(async (atExit) => {
    // The port comes first, since finding it taken costs nothing.
    const listener = await listen(environment);
    atExit(listener.close);
    const services = await openServices(await openStorage(options), options);
    atExit(services.close);
    const gateway = createGateway(services, options);
    const [handler] = await Promise.all([
      createRequestHandler(services, listener.server, gateway, { ...options, dev: dev ?? false }),
      provideModels(environment, setupModels ?? false).then(atExit),
    ]);
    const running = worker ? new Worker(services, concurrency) : null;
    await running?.start();
    // Both first, so that no request comes in and no call starts while the rest shuts down.
    atExit(
      async (patience) =>
        void (await Promise.all([
          listener.close(patience, gateway.close(patience)),
          running?.stop(patience),
        ])),
    );
    const greeting = await greet(services);
    listener.serve(handler);
    console.log(greeting);
  });
}

async function greet({ database, environment }: Services): Promise<string> {
  const token = await issueSetupToken(database);
  const storage = database.mode === "embedded" ? environment.dataDir : "the PostgreSQL in DATABASE_URL";
  const ready = `\n${colours.bold("Crosscheck is ready")} at ${colours.cyan(environment.publicUrl)}\nIts data is in ${storage}\n`;
  if (token === null) return ready;
  return `${ready}\nCreate the first admin with this link. It works once:\n\n  ${environment.publicUrl}/setup?token=${token}\n`;
}
