import type { Model, OpenModel } from "@crosscheck/core/models/model";
import { CallQueue } from "@crosscheck/providers/call-queue";
import { splitModelId } from "@crosscheck/providers/model-id";

/** Taking a free place can cost a trip to the database, which is not waiting. */
const patienceMilliseconds = 100;

/** The run that a call belongs to. */
export interface PlaceHolder {
  /** Its job's. */
  priority: number;
  /** Told when a call takes a place and when it frees it. */
  onPlace(held: boolean): void;
}

interface Provider {
  queue: CallQueue;
  /** Calls that have a place here and are held up by the endpoint's own limit. */
  heldUp: number;
}

/** Holds one worker to `most` calls in flight for each provider, and knows what its runs are waiting for. */
export class ProviderPlaces {
  readonly #most: number;
  readonly #onChange: () => void;
  readonly #providers = new Map<string, Provider>();
  #localCalls = 0;

  constructor(most: number, onChange: () => void) {
    this.#most = most;
    this.#onChange = onChange;
  }

  /** Runs that wait because an endpoint is at its limit. */
  get heldUp(): number {
    return [...this.#providers.values()].reduce(
      (sum, { queue, heldUp }) => sum + (heldUp && heldUp + queue.waiting),
      0,
    );
  }

  /** Whether some call is to a model that its server must load. */
  get loadsModels(): boolean {
    return this.#localCalls > 0;
  }

  around(open: OpenModel, holder: PlaceHolder): OpenModel {
    return async (id, signal, use) => {
      const model = await open(id, signal, use);
      return { ...model, admit: (callSignal) => this.#admit(model, holder, callSignal) };
    };
  }

  async #admit(model: Model, { priority, onPlace }: PlaceHolder, signal: AbortSignal): Promise<() => void> {
    const { id, local = false } = model.info;
    const provider = this.#providerOf(id);
    if (local && this.#localCalls++ === 0) this.#onChange();
    const undo: (() => unknown)[] = local ? [() => this.#localCalls--] : [];
    const leave = (): void => {
      for (const step of undo.splice(0)) step();
    };
    try {
      undo.push(await provider.queue.join({ loads: local ? id : null, priority }, signal));
      undo.push(await this.#atEndpoint(provider, model, signal));
    } catch (error) {
      leave();
      throw error;
    }
    onPlace(true);
    undo.push(() => onPlace(false));
    return leave;
  }

  async #atEndpoint(provider: Provider, model: Model, signal: AbortSignal): Promise<() => void> {
    let counted = 0;
    const timer = setTimeout(() => {
      counted = 1;
      provider.heldUp++;
      this.#onChange();
    }, patienceMilliseconds);
    try {
      return (await model.admit?.(signal)) ?? (() => {});
    } finally {
      clearTimeout(timer);
      provider.heldUp -= counted;
    }
  }

  #providerOf(id: string): Provider {
    const name = splitModelId(id)?.provider ?? "";
    const provider = this.#providers.get(name) ?? { queue: new CallQueue(this.#most), heldUp: 0 };
    this.#providers.set(name, provider);
    return provider;
  }
}
