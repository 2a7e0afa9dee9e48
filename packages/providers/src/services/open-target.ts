import { systemClock } from "@crosscheck/core/clock";
import { InputError } from "@crosscheck/core/input-error";
import type { Model } from "@crosscheck/core/models/model";
import { atPlace } from "@crosscheck/core/parse/at-place";
import { mapTexts } from "@crosscheck/core/parse/map-texts";
import type { CommandService, HttpService, ServiceOptions } from "@crosscheck/core/targets/named-targets";
import { BackOff } from "../back-off";
import { CallQueue } from "../call-queue";
import { commandService } from "./command-service";
import { credentialName, httpService } from "./http-service";
import { type Service, serviceModel } from "./service-model";

/** A service that only this process calls, held to its concurrency and to the pauses that it asks for. */
export function localService(id: string, service: Service, options: ServiceOptions = {}): Model {
  const queue = new CallQueue(options.concurrency ?? Infinity);
  return new BackOff(systemClock).around({
    ...serviceModel(id, service, options),
    admit: (signal) => queue.join({ loads: null, priority: 0 }, signal),
  });
}

/** A target of a file on this machine, whose commands run in `folder`. Nothing is called. */
export function openTarget(
  id: string,
  target: { http: HttpService } | CommandService,
  folder: string,
  env: NodeJS.ProcessEnv,
): Model {
  return atPlace(id, () =>
    "http" in target
      ? localService(id, withEnvironment(target.http, env), target.http)
      : localService(id, commandService(target, folder, env), target),
  );
}

const braced = /\{\{ *env\.(\w+) *\}\}/g;
/** A body may hold a template literal of its own, so only the url and the headers take the shell's spelling. */
const either = /\{\{ *env\.(\w+) *\}\}|\$\{(\w+)\}/g;

function withEnvironment(http: HttpService, env: NodeJS.ProcessEnv): Service {
  const secrets: string[] = [];
  const fill = <Part>(part: Part, pattern: RegExp, isSecret = false): Part =>
    mapTexts(part, (text) =>
      text.replace(pattern, (whole) => {
        const name = /(\w+) *\}+$/.exec(whole)?.[1] ?? "";
        const value = env[name]?.trim();
        if (!value) throw new InputError(`The environment variable ${name} is not set.`);
        if (isSecret || credentialName.test(name)) secrets.push(value);
        return value;
      }),
    ) as Part;
  const filled = {
    url: fill(http.url, either),
    headers: fill(http.headers, either, true),
    body: fill(http.body, braced),
  };
  return httpService({ ...http, ...filled }, secrets);
}
