import type { Services } from "../platform/services";
import { Wakeup } from "../platform/wakeup";
import { deliver } from "./deliver";

/** How soon a delivery that is due again is found. */
const pollMilliseconds = 5000;
/** A batch's runs enter the review queue many times a second, and one look after this long serves them all. */
const restMilliseconds = 500;

/** Delivers queued webhook messages one at a time, apart from runs, so that a slow receiver delays none. */
export function startWebhookSender(services: Services): () => Promise<void> {
  const queue = services.queues.webhooks;
  const [wakeup, rest] = [new Wakeup(), new Wakeup()];
  let stopping = false;
  const unsubscribe = services.notices.subscribe(({ type }) => type === "entered" && wakeup.notify());

  async function deliverNext(): Promise<boolean> {
    const [job] = await queue.take(1);
    if (job) await ((await deliver(services, job)) ? queue.finish([job]) : queue.giveBack([job]));
    return job !== undefined;
  }

  const loop = (async () => {
    while (!stopping) {
      if (await deliverNext().catch(services.onError)) continue;
      await rest.wait(restMilliseconds);
      await wakeup.wait(pollMilliseconds);
    }
  })();
  return async () => {
    stopping = true;
    unsubscribe();
    rest.notify();
    wakeup.notify();
    await loop;
  };
}
