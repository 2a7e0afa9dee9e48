import type { ItemDetail } from "@crosscheck/server/reviews/get-item";
import type { QueueEntry, QueueView } from "@crosscheck/server/reviews/list-queue";
import { useEffect, useEffectEvent, useRef, useState } from "react";
import { useLiveReviews } from "@/features/shell/live-reviews";
import { api, send } from "@/host/api";
import { untilConnected } from "@/host/connection";
import { type Query, withQuery } from "@/host/query";
import { openQueue } from "./unconfirmed";

export interface Queue {
  view: QueueView;
  entries: QueueEntry[];
  selectedId: string | null;
  /** Null while the selected item loads. */
  item: ItemDetail | null;
  error: string | null;
  select(id: string | null): void;
  move(by: 1 | -1): void;
  /** Takes the item off the list and goes to the next, ahead of the server. `settled` brings the truth back. */
  dismiss(id: string, settled: Promise<unknown>): void;
  reload(id: string): Promise<ItemDetail | null>;
  reloadList(): Promise<QueueView | null>;
  /** Reads the list again and goes to its first item. */
  restart(): Promise<void>;
  showMore(): void;
}

const firstLimit = 25;

/** The queue, the selected item and its neighbours, which are loaded ahead and kept up to date. */
export function useQueue(filter: Query, initial: { queue: QueueView; item: ItemDetail | null }): Queue {
  const [fetched, setFetched] = useState(initial.queue);
  const [items, setItems] = useState<Record<string, ItemDetail>>(
    initial.item ? { [initial.item.id]: initial.item } : {},
  );
  const [chosenId, select] = useState(initial.item?.id ?? null);
  const [dismissed, setDismissed] = useState<string[]>([]);
  const [error, setError] = useState<string | null>(null);
  const limit = useRef(firstLimit);
  const lastPlace = useRef(0);
  const requests = useRef(new Map<string, Promise<unknown>>());

  /** Answers can overtake each other, so each caller gets the answer to the newest request for its key. */
  async function get<Result>(
    key: string,
    request: Promise<Result>,
    keep: (result: Result) => void,
  ): Promise<Result | null> {
    const own: Promise<Result | null> = request.then(
      (result) => {
        if (requests.current.get(key) !== own)
          return (requests.current.get(key) as Promise<Result | null> | undefined) ?? null;
        keep(result);
        setError(null);
        return result;
      },
      (failure: Error) => {
        setError(failure.message);
        return null;
      },
    );
    requests.current.set(key, own);
    return own;
  }
  const reloadList = (): Promise<QueueView | null> =>
    get<QueueView>(
      "list",
      send(api.internal.review.$get({ query: { ...filter, limit: String(limit.current) } })),
      setFetched,
    );
  const reload = (id: string): Promise<ItemDetail | null> =>
    get<ItemDetail>(id, send(api.internal.items[":id"].$get({ param: { id } })), (item) =>
      setItems((known) => ({ ...known, [id]: item })),
    );

  const groups = fetched.groups
    .map((group) => {
      const entries = group.entries.filter(({ id }) => !dismissed.includes(id));
      return { ...group, entries, count: group.count - (group.entries.length - entries.length) };
    })
    .filter(({ count }) => count > 0);
  const entries = groups.flatMap((group) => group.entries);
  const selectedId = chosenId ?? entries[0]?.id ?? null;
  const place = entries.findIndex(({ id }) => id === selectedId);
  // An item that has left the list stays on screen, between the two that were its neighbours.
  const [previous, next] =
    place < 0
      ? [entries[lastPlace.current - 1], entries[lastPlace.current] ?? entries.at(-1)]
      : [entries[place - 1], entries[place + 1]];
  const afterNext = next && entries[entries.indexOf(next) + 1];
  const nearby = [selectedId, next?.id, afterNext?.id, previous?.id].filter((id) => typeof id === "string");

  const loadAhead = useEffectEvent((ids: string[]) => {
    for (const key of requests.current.keys())
      if (key !== "list" && !ids.includes(key)) requests.current.delete(key);
    setItems((known) => Object.fromEntries(Object.entries(known).filter(([id]) => ids.includes(id))));
    for (const id of ids) if (!requests.current.has(id)) void reload(id);
  });
  const nearbyKey = nearby.join(" ");
  useEffect(() => loadAhead(nearbyKey.split(" ").filter(Boolean)), [nearbyKey]);
  useEffect(() => {
    if (place >= 0) lastPlace.current = place;
    // Pinned, so that an item arriving above it does not take its place.
    if (chosenId === null && selectedId !== null) select(selectedId);
  }, [place, chosenId, selectedId]);
  useEffect(
    () => history.replaceState(null, "", withQuery("/review", { ...filter, item: selectedId ?? undefined })),
    [filter, selectedId],
  );
  // The list may have changed between the server's rendering it and this page's listening.
  const catchUp = useEffectEvent(reloadList);
  useEffect(() => void catchUp(), []);
  const goTo = useEffectEvent((id: string) => {
    select(id);
    void reload(id);
  });
  useEffect(() => {
    openQueue.select = (id) => goTo(id);
    return () => {
      openQueue.select = null;
    };
  }, []);
  // What could not be read during a cut is read when the server is back.
  const readAgain = useEffectEvent(() => void Promise.all([reloadList(), ...nearby.map(reload)]));
  useEffect(() => {
    if (error) void untilConnected().then(() => readAgain());
  }, [error]);
  useLiveReviews(({ itemIds }) => {
    void reloadList();
    for (const id of nearby) if (itemIds === null || itemIds.includes(id)) void reload(id);
  });

  return {
    view: { ...fetched, groups },
    entries,
    selectedId,
    item: (selectedId && items[selectedId]) || null,
    error,
    select,
    reload,
    reloadList,
    move: (by) => select((by === 1 ? next : previous)?.id ?? selectedId),
    dismiss(id, settled) {
      setDismissed((ids) => [...ids, id]);
      if (id === selectedId) select((next ?? previous)?.id ?? null);
      void settled
        .then(reloadList, reloadList)
        .then(() => setDismissed((ids) => ids.filter((other) => other !== id)));
    },
    restart: () => reloadList().then(() => select(null)),
    showMore() {
      limit.current = Math.min(5000, limit.current * 4);
      void reloadList();
    },
  };
}
