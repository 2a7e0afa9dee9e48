import { InputError } from "../input-error";
import { unpackSpec } from "./pack-spec";
import { type RunSpec, specVersion } from "./run-spec";

/**
 * A specification of any version so far, in today's shape. Version 1 did not say so, and version 2 has only added
 * optional fields. Its plan is left without demands, since its verdict was reached without them.
 */
export function upgradeSpec(spec: { version?: unknown }): RunSpec {
  if (spec.version !== undefined && spec.version !== specVersion)
    throw new InputError("The run was made by a newer version of Crosscheck. Upgrade this installation.");
  return { ...spec, version: specVersion } as RunSpec;
}

/** Reads the database's own text, which was valid when it was stored and is not validated again. */
export function storedSpec(json: string): RunSpec {
  return unpackSpec(upgradeSpec(JSON.parse(json)));
}
