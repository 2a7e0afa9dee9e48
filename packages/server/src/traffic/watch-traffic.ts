import { findCommonTags } from "../ledger/common-tags";
import type { Services } from "../platform/services";
import { Wakeup } from "../platform/wakeup";
import { raiseAlerts } from "./alerts";

const everyMilliseconds = 10_000;

/** Looks for alerts and for tags that have become common. Gives the function that stops it. */
export function watchTraffic(services: Services): () => Promise<void> {
  const pause = new Wakeup();
  let stopping = false;
  const loop = (async () => {
    for (await pause.wait(everyMilliseconds); !stopping; await pause.wait(everyMilliseconds)) {
      await raiseAlerts(services).catch(services.onError);
      await findCommonTags(services.database).catch(services.onError);
    }
  })();
  return () => {
    stopping = true;
    pause.notify();
    return loop;
  };
}
