import { LRUCache } from "lru-cache";
import type { Notice } from "./notices";
import type { Services } from "./services";

/** How long a lost notice can leave a process behind. */
const keepMs = 5000;

/** A lookup that live traffic makes for every call. Its results are kept until one of these notices comes. */
export function kept<Value>(
  until: Notice["type"][],
  load: (services: Services, key: string) => Promise<Value>,
): (services: Services, key?: string) => Promise<Value> {
  const caches = new WeakMap<Services, LRUCache<string, Promise<Value>>>();

  function open(services: Services): LRUCache<string, Promise<Value>> {
    const cache = new LRUCache<string, Promise<Value>>({ max: 1000, ttl: keepMs });
    caches.set(services, cache);
    services.notices.subscribe(({ type }) => {
      if (type === "reconnected" || until.includes(type)) cache.clear();
    });
    return cache;
  }

  return (services, key = "") => {
    const cache = caches.get(services) ?? open(services);
    const known = cache.get(key);
    if (known) return known;
    const loading = load(services, key);
    cache.set(key, loading);
    loading.catch(() => cache.delete(key));
    return loading;
  };
}
