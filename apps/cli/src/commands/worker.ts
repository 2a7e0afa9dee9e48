import { openServices, openStorage } from "@crosscheck/server/platform/services";
import { Worker } from "@crosscheck/server/worker/worker";
import { untilSignalled } from "../host/lifetime";
import { limitGarbage } from "../host/limit-garbage";
import { provideModels } from "../host/provide-models";
import { serviceOptions } from "../host/service-options";
import { loadVerifiers } from "../own-verifiers/load-verifiers";

export async function worker({
  concurrency,
  verifier,
}: {
  concurrency: number;
  verifier?: string[];
}): Promise<void> {
  const options = { ...serviceOptions(verifier), verifiers: await loadVerifiers(verifier) };
  limitGarbage(options.environment);
  await untilSignalled(async (atExit) => {
    const services = await openServices(await openStorage(options), options);
    atExit(services.close);
    atExit(await provideModels(options.environment, false));
    const running = new Worker(services, concurrency);
    await running.start();
    atExit((patience) => running.stop(patience));
    console.log(`The worker is ready, and makes up to ${concurrency} calls at a time to each provider.`);
  });
}
