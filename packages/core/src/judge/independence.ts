import type { ModelInfo } from "../models/model";
import { modelLineage } from "../models/model-lineage";

/** A model that is not installed is known by its id alone. */
export type Identity = Pick<ModelInfo, "id"> &
  Partial<Pick<ModelInfo, "weights" | "parameters" | "architecture">>;

const advice = "A model repeats its own blind spots: pick another judge, or run without one.";

/** How two models are known to be one, or null when they are not. */
export function sameness(a: Identity, b: Identity): "id" | "weights" | "name" | null {
  if (a.id === b.id) return "id";
  if (a.weights && b.weights) return a.weights === b.weights ? "weights" : null;
  if (modelLineage(a.id).base !== modelLineage(b.id).base) return null;
  // One name is one model at another endpoint, unless the sizes say otherwise.
  return a.parameters && b.parameters && a.parameters !== b.parameters ? null : "name";
}

/** Why this judge may not grade this producer, or null when it may. */
export function judgeConflict(producer: Identity, judge: Identity): string | null {
  const same = sameness(producer, judge);
  if (same === null) return null;
  const facts = {
    id: `The judge and the producer are the same model, ${judge.id}.`,
    weights: `The judge ${judge.id} has the same weights as the producer ${producer.id}.`,
    name: `The judge ${judge.id} is the producer ${producer.id} under another name or endpoint.`,
  };
  return `${facts[same]} ${advice}`;
}

/** A model, and the other names that its replies said they came from. */
export interface AliasedModel extends Identity {
  answeredBy: string[];
}

/** The name under which two models turned out to be one, or null. A gateway may route any name to any model. */
export function sharedAlias(a: AliasedModel, b: AliasedModel): string | null {
  if (a.weights && b.weights && a.weights !== b.weights) return null;
  const namedBy = (one: AliasedModel, other: AliasedModel): string | undefined => {
    const bases = [other.id, ...other.answeredBy].map((name) => modelLineage(name).base);
    return one.answeredBy.find((name) => bases.includes(modelLineage(name).base));
  };
  return namedBy(a, b) ?? namedBy(b, a) ?? null;
}

export function answerConflict(producer: AliasedModel, judge: AliasedModel): string | null {
  const name = sharedAlias(judge, producer);
  return (
    name &&
    `The replies of the judge ${judge.id} and the producer ${producer.id} both came from ${name}. ${advice}`
  );
}

function kinship(a: Identity, b: Identity): string | null {
  const [one, other] = [modelLineage(a.id), modelLineage(b.id)];
  // Many unrelated models share an architecture, but hardly its exact number of parameters too.
  const twins =
    a.architecture && a.architecture === b.architecture && a.parameters && a.parameters === b.parameters;
  if (twins)
    return "have the same architecture and size, so one may be a quantisation or fine-tune of the other";
  return one.family !== null && one.family === other.family ? `are both of the ${one.family} family` : null;
}

const isSmaller = (judge: Identity, producer: Identity): boolean =>
  // Models that are sold as one size differ by a few per cent.
  Boolean(judge.parameters && producer.parameters && judge.parameters < producer.parameters * 0.9);

function size({ parameters }: Identity): string {
  const count = parameters ?? 0;
  return count >= 1e9 ? `${Number((count / 1e9).toFixed(1))}B` : `${Math.round(count / 1e6)}M`;
}

/** What weakens a judge that is allowed. */
export function independenceWarnings(producer: Identity, judge: Identity): string[] {
  const kin = kinship(producer, judge);
  return [
    kin &&
      `The judge ${judge.id} and the producer ${producer.id} ${kin}. Judges favour their relatives' work.`,
    isSmaller(judge, producer) &&
      `The judge ${judge.id} (${size(judge)}) is smaller than the producer ${producer.id} (${size(producer)}), and may miss its mistakes.`,
  ].filter((warning) => typeof warning === "string");
}

/**
 * The judge to preselect for these producers: one that has not failed its audit, then of another family,
 * then no smaller, then one that has passed its audit, then the largest.
 */
export function suggestJudge<T extends Identity>(
  producers: Identity[],
  installed: T[],
  auditOf: (id: string) => string | undefined = () => undefined,
): T | null {
  const merit = (judge: T): number =>
    8 * Number(auditOf(judge.id) !== "failed") +
    4 * Number(!producers.some((producer) => kinship(producer, judge))) +
    2 * Number(!producers.some((producer) => isSmaller(judge, producer))) +
    Number(auditOf(judge.id) === "passed");
  const ranked = installed
    .filter((judge) => producers.every((producer) => sameness(producer, judge) === null))
    .map((judge) => ({ judge, merit: merit(judge) }))
    .sort((a, b) => b.merit - a.merit || (b.judge.parameters ?? 0) - (a.judge.parameters ?? 0));
  return ranked[0]?.judge ?? null;
}
