/** What a span or the ledger says of a call, as far as that tells two apart. */
export interface Sighting {
  /** A hash of the instrumentation's name. */
  scope: string;
  model: string;
  start: number;
  durationMs: number | null;
  input: number | null;
  output: number | null;
  responseId: string | null;
  hasFailed: boolean;
}

/** What is remembered of a span. Keys are `traceId-spanId`. */
export interface Node {
  key: string;
  parent: string | null;
  /** Set for a model's span. `id` is its row's in the ledger, where it is counted. */
  call?: Sighting & {
    id: string;
    projectId: string;
    isSum: boolean;
    hasContent: boolean;
  };
}

/** A call in the ledger that a new span may tell of again. */
export interface Booked extends Sighting {
  id: string;
  projectId: string;
  isGateway: boolean;
  /** Its client hung up, or it is still under way. */
  wasLeft: boolean;
  traceParent: string | null;
  /** The span that it has been matched with, if it came through the gateway. */
  claimedBy: string | null;
}

type ModelNode = Required<Node>;

/** How far two machines' clocks, and two timings of one call, may differ. */
export const slackMilliseconds = 2000;

const traceOf = (key: string): string => key.slice(0, 32);
const agree = <Value>(a: Value | null, b: Value | null): boolean => a === null || b === null || a === b;
const countsAgree = (a: Sighting, b: Sighting): boolean =>
  agree(a.input, b.input) && agree(a.output, b.output);
/** Instrumentations count cached input differently, so it is compared only where the id is too short to be unique. */
const sameReply = (a: Sighting, b: Sighting): boolean =>
  a.responseId !== null &&
  a.responseId === b.responseId &&
  (a.responseId.length < 20 ? countsAgree(a, b) : agree(a.output, b.output));

function timesAgree(a: Sighting, b: Sighting): boolean {
  const lasts = Math.abs((a.durationMs ?? Number.NaN) - (b.durationMs ?? Number.NaN));
  return Math.abs(a.start - b.start) <= slackMilliseconds && !(lasts > slackMilliseconds);
}

/** Endpoints are named by the team, and an alias answers under a dated name. */
function modelsAgree(a: Sighting, b: Sighting): boolean {
  const [one, other] = [a, b].map(({ model }) => model.replace(/^.*\/|-(?:latest|[\d-]{8,10})$/g, ""));
  return one === other;
}

/** A call that failed has neither counts nor an id, and would agree with every other of its time. */
const looksAlike = (a: Sighting, b: Sighting): boolean =>
  a.hasFailed === b.hasFailed &&
  agree(a.responseId, b.responseId) &&
  countsAgree(a, b) &&
  timesAgree(a, b) &&
  modelsAgree(a, b);

/** An answer that was enforced has the id of one call, and the counts and the time of two. */
const isPartOf = (part: Sighting, whole: Sighting): boolean =>
  (part.output ?? 0) < (whole.output ?? 0) &&
  part.start >= whole.start - slackMilliseconds &&
  part.start <= whole.start + (whole.durationMs ?? 0) + slackMilliseconds &&
  modelsAgree(part, whole);

const worthOf = ({ call }: ModelNode): number => 2 * Number(call.input !== null) + Number(call.hasContent);

function indexBy<Item>(
  items: Item[],
  keyOf: (item: Item) => string | number | null,
): (key: string | number | null) => Item[] {
  const index = new Map<unknown, Item[]>();
  for (const item of items) if (!index.get(keyOf(item))?.push(item)) index.set(keyOf(item), [item]);
  return (key) => (key === null ? [] : (index.get(key) ?? []));
}

/**
 * Of the spans that are `counted` so far and those that are `fresh`, gives the ones that tell of a call which another
 * span or the gateway has. The order of arrival does not matter. It sets `claimedBy` on the gateway's calls that it matches.
 */
export function findRepeats(
  nodes: Map<string, Node>,
  counted: Set<string>,
  fresh: Set<string>,
  booked: Booked[],
): Set<string> {
  const repeats = new Set<string>();
  const models = [...nodes.values()].filter((node): node is ModelNode => node.call !== undefined);
  const isOpen = ({ key }: Node): boolean => (counted.has(key) || fresh.has(key)) && !repeats.has(key);

  /** From that span upwards. A loop ends it. */
  function modelsFrom(key: string | null): ModelNode[] {
    const line = new Set<Node>();
    for (
      let node = nodes.get(key ?? "");
      node && !line.has(node) && line.size < 200;
      node = nodes.get(node.parent ?? "")
    )
      line.add(node);
    return [...line].filter((node): node is ModelNode => node.call !== undefined);
  }

  /** One with content may have its run already, and so keeps its place. */
  function keepBetter(first: ModelNode, second: ModelNode): void {
    const yields = worthOf(second) > worthOf(first) && !(counted.has(first.key) && first.call.hasContent);
    repeats.add(yields ? first.key : second.key);
  }

  const gateway = booked.filter(({ isGateway }) => isGateway);
  const throughGateway = new Set<string>();
  const claim = (call: Booked, key: string): void => {
    call.claimedBy ??= key;
    throughGateway.add(key);
    for (const above of modelsFrom(key)) repeats.add(above.key);
  };
  for (const call of gateway) {
    const [nearest] = modelsFrom(call.traceParent);
    // The calls under an agent's span may have spans of their own, which are yet to be matched.
    if (nearest?.call.isSum) for (const above of modelsFrom(nearest.key)) repeats.add(above.key);
    else if (nearest) claim(call, nearest.key);
  }
  const withId = indexBy(booked, ({ responseId }) => responseId);
  const slot = ({ start }: Sighting): number => Math.floor(start / slackMilliseconds);
  const around = indexBy(gateway, slot);
  for (const { key, call } of models) {
    if (!fresh.has(key) || throughGateway.has(key) || call.isSum) continue;
    const isFree = (other: Booked): boolean => (other.claimedBy ?? key) === key;
    const byTime = (a: Booked, b: Booked): number =>
      Math.abs(a.start - call.start) - Math.abs(b.start - call.start);
    // Some servers draw their ids from a few hundred, so even one with the same id is matched only once.
    const [match] = [
      ...withId(call.responseId)
        .filter((other) => other.isGateway && isFree(other))
        .filter((other) => sameReply(call, other) || isPartOf(other, call))
        .sort(byTime),
      ...[-1, 0, 1]
        .flatMap((step) => around(slot(call) + step))
        .filter((other) => isFree(other) && other.projectId === call.projectId)
        // The span of a call that its client left may or may not tell of an error.
        .filter((other) =>
          looksAlike(
            call,
            other.wasLeft && call.output === null ? { ...other, hasFailed: call.hasFailed } : other,
          ),
        )
        .filter(({ traceParent }) => agree(traceParent && traceOf(traceParent), traceOf(key)))
        .sort(byTime),
    ];
    if (match) claim(match, key);
  }

  for (const inner of models)
    for (const outer of modelsFrom(inner.parent)) {
      if (outer === inner || !isOpen(outer)) continue;
      const isOneCall = sameReply(outer.call, inner.call) || countsAgree(outer.call, inner.call);
      const onlyOuterCounts = inner.call.input === null && outer.call.input !== null;
      // A try that failed is a call of its own, and no part of the counts above it.
      if (onlyOuterCounts && inner.call.hasFailed) continue;
      // What came earlier and was not counted has its row elsewhere.
      if (fresh.has(outer.key) && !fresh.has(inner.key) && !counted.has(inner.key)) repeats.add(outer.key);
      else if (onlyOuterCounts && !(inner.call.hasContent && (outer.call.isSum || counted.has(inner.key))))
        repeats.add(inner.key);
      else if (outer.call.isSum || !isOneCall) repeats.add(outer.key);
      else if (isOpen(inner) && counted.has(inner.key)) keepBetter(inner, outer);
      else if (isOpen(inner)) keepBetter(outer, inner);
    }

  // One instrumentation tells of a call once, so only the spans of two can be twins side by side.
  const isMixed =
    new Set([...models.map(({ call }) => call.scope), ...booked.map(({ scope }) => scope)]).size > 1;
  const inTrace = indexBy(models, ({ key }) => traceOf(key));
  const replying = indexBy(models, ({ call }) => call.responseId);
  const paired = new Set<string>();
  for (const node of isMixed ? models : []) {
    const { key, call } = node;
    if (!fresh.has(key) || !isOpen(node) || call.isSum) continue;
    const isTwin = (other: Sighting): boolean =>
      other.scope !== call.scope &&
      ((sameReply(call, other) && timesAgree(call, other)) ||
        (call.input !== null && other.input !== null && looksAlike(call, other)));
    const pairsWith = (other: ModelNode): string[] => [
      `${key} ${other.call.scope}`,
      `${other.key} ${call.scope}`,
    ];
    const twin = [...inTrace(traceOf(key)), ...replying(call.responseId)].find(
      (other) =>
        !other.call.isSum &&
        isTwin(other.call) &&
        (isOpen(other) || throughGateway.has(other.key)) &&
        !pairsWith(other).some((pair) => paired.has(pair)),
    );
    for (const pair of twin ? pairsWith(twin) : []) paired.add(pair);
    const ids = new Set(inTrace(traceOf(key)).map((other) => other.call.id));
    if (twin && isOpen(twin)) keepBetter(twin, node);
    else if (
      twin ||
      withId(call.responseId).some(
        (other) => (!other.isGateway || other.claimedBy) && !ids.has(other.id) && isTwin(other),
      )
    )
      repeats.add(key);
  }
  return repeats;
}
