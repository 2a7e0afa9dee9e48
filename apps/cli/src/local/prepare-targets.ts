import { dirname, resolve } from "node:path";
import { InputError } from "@crosscheck/core/input-error";
import { targetPrefix } from "@crosscheck/core/models/model";
import { fieldsOf } from "@crosscheck/core/parse/loose-json";
import { parseInput } from "@crosscheck/core/parse/parse-input";
import { findTarget, type Targets, targetIds, targetsSchema } from "@crosscheck/core/targets/named-targets";
import { inputName, readText } from "../input/read-text";
import { defineService, isDefined } from "./open-model";

export interface TargetFile {
  /** Commands run in its folder. */
  file: string;
  targets: Targets | null | undefined;
}

/** The `targets` of a suite file, or of a file that holds nothing else. */
export async function readTargets(file: string | undefined, encoding?: string): Promise<TargetFile[]> {
  if (file === undefined) return [];
  const { readYamlValues } = await import("@crosscheck/core/input/read-yaml-values");
  const [first] = readYamlValues(await readText(file, encoding), inputName(file), { typed: true });
  const given = fieldsOf(first?.value).targets;
  return [{ file, targets: parseInput(targetsSchema, given, `${inputName(file)} has no valid "targets"`) }];
}

/**
 * Makes the producers that are services or commands ready to be opened, and gives all the targets. Of two with one
 * name the later counts. One that is not used needs none of its environment variables.
 */
export async function prepareTargets(files: TargetFile[], producers: string[]): Promise<Targets> {
  const all: Targets = Object.assign({}, ...files.map(({ targets }) => targets));
  for (const id of producers.filter((producer) => producer.startsWith(targetPrefix))) {
    const target = findTarget(all, id);
    const file = files.findLast(({ targets }) => findTarget(targets, id))?.file;
    if (target && file !== undefined && !("model" in target)) {
      const { openTarget } = await import("@crosscheck/providers/services/open-target");
      defineService(openTarget(id, target, dirname(resolve(file)), process.env));
    }
    if (!target && targetIds(all).length > 0 && !isDefined(id))
      throw new InputError(`There is no ${id}, only ${targetIds(all).join(", ")}.`);
  }
  return all;
}
