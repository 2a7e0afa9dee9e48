import { resolve } from "node:path";
import { stripVTControlCharacters } from "node:util";
import { valueText } from "@crosscheck/core/case/variables";
import type { Application, Provider } from "@crosscheck/core/input/promptfoo/read-providers";
import { envNames, isCredential, type Values } from "@crosscheck/core/input/promptfoo/reading";
import { runNunjucks } from "@crosscheck/core/input/promptfoo/run-nunjucks";
import { renderedPrefix } from "@crosscheck/core/input/promptfoo/word-cases";
import { fieldsOf, parsed } from "@crosscheck/core/parse/loose-json";
import { mapTexts } from "@crosscheck/core/parse/map-texts";
import { environmentSecrets, outputOf } from "@crosscheck/providers/services/command-service";
import { sendHttp } from "@crosscheck/providers/services/http-service";
import { type Service, ServiceFailure } from "@crosscheck/providers/services/service-model";
import { httpRequest } from "./http-request";
import type { Replies } from "./replies";
import type { ScriptPool } from "./script-pool";

export interface Surroundings {
  folder: string;
  scripts: ScriptPool;
  replies: Replies;
  /** The prompt as it was rendered, which for a chat is its JSON. */
  promptOf(messages: { content: string }[]): string | undefined;
}

/** An HTTP, exec, script or echo provider, called as promptfoo calls it. */
export function applicationService(
  provider: Provider,
  application: Application,
  around: Surroundings,
): Service {
  const { env } = application;
  return {
    takes: ["task", "messages"],
    secrets: [...environmentSecrets({ ...process.env, ...env }), ...secretsIn(application)],
    async send({ task, messages, variables = {} }, signal) {
      const own = Object.entries(variables).filter(([name]) => !name.startsWith(renderedPrefix));
      // A key that a variable takes from the environment is kept out of the stored case until now.
      const vars = mapTexts(Object.fromEntries(own), (text) =>
        text.replace(/\{\{[^{}]*\}\}/g, (tag) =>
          envNames(tag).some(isCredential) ? runNunjucks(tag, { env }) : tag,
        ),
      ) as Values;
      const prompt = around.promptOf(messages) ?? task;
      const response = fieldsOf(await respond(provider, application, around, { prompt, vars, signal }));
      if (response.error) throw new ServiceFailure(`gave an error: ${valueText(response.error)}`);
      if (response.output === undefined || response.output === null)
        throw new ServiceFailure("gave no output");
      around.replies.keep(variables, response, task);
      const { prompt: inputTokens, completion: outputTokens } = fieldsOf(response.tokenUsage);
      const isCounted = typeof inputTokens === "number" && typeof outputTokens === "number";
      const { cost } = response;
      return {
        text: valueText(response.output),
        ...(isCounted && { usage: { inputTokens, outputTokens } }),
        ...(typeof cost === "number" && cost >= 0 && cost < Infinity && { statedUsd: cost }),
      };
    },
  };
}

function secretsIn(application: Application): string[] {
  const secrets: string[] = [];
  const query = application.kind === "http" ? URL.parse(application.http.url)?.searchParams : undefined;
  mapTexts([application.config, Object.fromEntries(query ?? [])], (text, path) => {
    if (isCredential(String(path.at(-1)))) secrets.push(text.replace(/^(?:Bearer|Basic) +/i, ""));
  });
  return secrets.filter(Boolean);
}

async function respond(
  { id, label }: Provider,
  application: Application,
  { folder, scripts }: Surroundings,
  { prompt, vars, signal }: { prompt: string; vars: Values; signal: AbortSignal },
): Promise<unknown> {
  const options = { id, label, config: { ...application.config, basePath: folder } };
  const context = { vars, prompt: { raw: prompt, label: prompt }, test: { vars } };
  const run = (code: string, input: Values): Promise<unknown> => scripts.run(code, folder, input, signal);
  switch (application.kind) {
    case "echo":
      return { output: prompt, cost: 0 };
    case "exec": {
      const words = [...application.command.matchAll(/"([^"]*)"|'([^']*)'|[^\s"']+/g)].map(
        ([word, a, b]) => a ?? b ?? word,
      );
      const command = [...words, prompt, JSON.stringify(options), JSON.stringify(context)];
      const printed = await outputOf(
        { command, cwd: folder, env: { ...process.env, ...application.env }, input: "" },
        signal,
      );
      return { output: stripVTControlCharacters(printed).trim() };
    }
    case "file": {
      const path = resolve(folder, application.path);
      return path.endsWith(".py")
        ? scripts.call({ path, name: application.name ?? "call_api" }, [prompt, options, context], signal)
        : scripts.call({ path, name: application.name, options }, [prompt, context], signal);
    }
    case "http": {
      const { http, env } = application;
      const sent = http.transformRequest
        ? await run(http.transformRequest, { prompt, vars, context })
        : prompt;
      const { validateStatus } = http;
      const accepts = validateStatus ? (status: number) => run(validateStatus, { status }) : undefined;
      const request = httpRequest(http, { env, ...vars, prompt }, sent);
      const { text, ...response } = await sendHttp(request, signal, accepts);
      const json = parsed(text) === text ? null : parsed(text);
      if (!http.transformResponse) return { output: json || text };
      const value = await run(http.transformResponse, {
        json,
        text,
        context: { response: { ...response, data: text } },
      });
      return ["output", "error"].some((key) => key in fieldsOf(value)) ? value : { output: value };
    }
  }
}
