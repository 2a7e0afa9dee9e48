import { parseTagHeader, type Tags, tagsSchema } from "@crosscheck/core/case/tags";
import { InputError } from "@crosscheck/core/input-error";
import { limits } from "@crosscheck/core/limits";
import { type Fields, fieldsOf, parsed, stringOf } from "@crosscheck/core/parse/loose-json";
import { excerpt } from "@crosscheck/core/text/format";
import type { Span } from "./read-spans";

const own = /^crosscheck\.tags?\.(.+)/;
const others =
  /^(?:ai\.telemetry\.metadata|traceloop\.association\.properties)\.(.+)|^(feature|customer|prompt[._]version)$/;

const renamed = {
  "ai.telemetry.functionId": "function",
  "service.name": "service",
  "deployment.environment.name": "environment",
  "deployment.environment": "environment",
};

type Entry = [name: string, value: unknown];

function matching(attributes: Fields, pattern: RegExp): Entry[] {
  return Object.keys(attributes).flatMap((key): Entry[] => {
    const match = pattern.exec(key);
    return match ? [[match[1] ?? key, attributes[key]]] : [];
  });
}

/** Gives a span's tags. The nearest to it wins, and `warn` hears of one that is left out. A reader serves one request. */
export function tagReader(fromHeader: Tags, warn: (problem: string) => void): (span: Span) => Tags {
  const known = new Map<string, Tags>();

  function ownOf(attributes: Fields): Entry[] {
    try {
      return [
        ...matching(attributes, own),
        ...Object.entries(parseTagHeader(stringOf(attributes["crosscheck.tags"]))),
      ];
    } catch (error) {
      if (!(error instanceof InputError)) throw error;
      warn(error.message);
      return matching(attributes, own);
    }
  }

  function validOf(entries: Entry[]): Tags {
    const tags = new Map<string, string>();
    for (const [name, given] of entries) {
      if (tags.has(name)) continue;
      const value = tags.size < limits.tags && tagsSchema.safeParse({ [name]: given }).data?.[name];
      if (value) tags.set(name, value);
      else
        warn(
          `The tag "${excerpt(name, 70)}" was left out. A call has up to ${limits.tags}, each a short line of text.`,
        );
    }
    return Object.fromEntries(tags);
  }

  return ({ attributes, resource }) => {
    const entries = [
      ...ownOf(attributes),
      ...ownOf(resource),
      ...Object.entries(fromHeader),
      ...matching(attributes, others),
      ...matching(resource, others),
      ...Object.entries(attributes["openinference.span.kind"] ? fieldsOf(parsed(attributes.metadata)) : {}),
      ...Object.entries(renamed).flatMap(([key, name]): Entry[] => {
        const value = stringOf(attributes[key] ?? resource[key]);
        return value && !value.startsWith("unknown_service") ? [[name, value]] : [];
      }),
    ];
    const key = JSON.stringify(entries);
    const tags = known.get(key) ?? validOf(entries);
    known.set(key, tags);
    return tags;
  };
}
