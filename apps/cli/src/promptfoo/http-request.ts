import type { HttpProvider } from "@crosscheck/core/input/promptfoo/read-providers";
import type { Values } from "@crosscheck/core/input/promptfoo/reading";
import { runNunjucks } from "@crosscheck/core/input/promptfoo/run-nunjucks";
import { fieldsOf, parsed } from "@crosscheck/core/parse/loose-json";
import { mapTexts } from "@crosscheck/core/parse/map-texts";
import type { HttpRequest } from "@crosscheck/providers/services/http-service";

/** The request that promptfoo makes of these values. `sent` is the prompt, or what `transformRequest` made of it. */
export function httpRequest(http: HttpProvider, values: Values, sent: unknown): HttpRequest {
  const fill = (template: string): string => runNunjucks(template, values);
  const url = new URL(fill(http.url));
  for (const [name, value] of Object.entries(http.queryParams)) url.searchParams.append(name, fill(value));
  const method = fill(http.method).toUpperCase();
  const hasBody = method !== "GET" && http.body !== undefined;
  const type = typeof http.body === "string" ? "application/x-www-form-urlencoded" : "application/json";
  const headers: Record<string, string> = {
    ...(hasBody && { "content-type": type }),
    ...Object.fromEntries(
      Object.entries(http.headers).map(([name, value]) => [name.toLowerCase(), fill(value)]),
    ),
  };
  const request = { url: url.href, method, headers };
  if (!hasBody) return request;
  const filled = { ...values, prompt: sent };
  if (!headers["content-type"]?.includes("application/json")) {
    if (typeof http.body !== "string")
      throw new Error("its body is an object, so its Content-Type must be JSON");
    return { ...request, body: runNunjucks(http.body, filled).trim() };
  }
  const template = parsed(http.body);
  const body =
    typeof sent === "object" && sent !== null
      ? { ...fieldsOf(template), ...sent }
      : jsonBody(template, filled);
  return { ...request, body: typeof body === "string" ? body : JSON.stringify(body) };
}

function jsonBody(template: unknown, values: Values): unknown {
  if (typeof template !== "string") {
    return mapTexts(template, (part) => {
      const text = runNunjucks(part, values);
      return /^\s*[[{]/.test(text) ? parsed(text) : text;
    });
  }
  const text = runNunjucks(template, values);
  if (parsed(text) !== text) return text;
  // A value with a quote or a line break in it stood inside a JSON string.
  const escaped = Object.entries(values).map(([name, value]) => [
    name,
    typeof value === "string" ? JSON.stringify(value).slice(1, -1) : value,
  ]);
  const again = runNunjucks(template, Object.fromEntries(escaped));
  return parsed(again) === again ? text : again;
}
