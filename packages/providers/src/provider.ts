import type { ModelInfo, OpenModel } from "@crosscheck/core/models/model";
import type { EndpointKind } from "./endpoint";

export type InstalledModel = ModelInfo & { sizeBytes: number | null };

export interface Health {
  /** The endpoint's name. */
  provider: string;
  /** Without credentials. */
  url: string;
  reachable: boolean;
  version: string | null;
  /** What is wrong and what to do. Null when reachable. */
  problem: string | null;
}

export interface ProviderHealth extends Health {
  kind: EndpointKind;
  /** An Ollama that nobody asked for and that does not answer, beside other endpoints. That is no fault. */
  unused: boolean;
}

export interface PullProgress {
  status: string;
  /** Bytes of the file in transfer. Null for a step that has no size. */
  completed: number | null;
  total: number | null;
}

/** One source of models. It takes names without the `provider/` prefix. */
export interface Provider {
  open: OpenModel;
  list(signal: AbortSignal): Promise<InstalledModel[]>;
  health(signal: AbortSignal): Promise<Health>;
  pull?(name: string, signal: AbortSignal): AsyncGenerator<PullProgress>;
}
