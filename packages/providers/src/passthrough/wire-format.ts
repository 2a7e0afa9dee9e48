import type { ChatDelta } from "@crosscheck/core/models/model";
import type { Fields } from "@crosscheck/core/parse/loose-json";
import type { EndpointKind } from "../endpoint";
import type { PartialReply } from "../sdk/dialect";
import type { Edit } from "./edit-json";
import type { Framing } from "./frames";

/** What a request asks, in a form that `readMessages` knows. */
export interface Prompt {
  messages: unknown[];
  json?: { schema?: unknown };
}

export interface EventsReader {
  read(event: Fields): Iterable<ChatDelta>;
  arrived(broken: boolean): PartialReply;
}

/** What must be known of one route's requests and replies to pass them on, book them and check them. */
export interface WireFormat {
  /** Of the reply that the request asks for. */
  framing(request: Fields): Framing;
  /** The most tokens that can be generated. Null where the request sets no limit. */
  outputLimit(request: Fields): number | null;
  reader(kind: EndpointKind): EventsReader;
  /** Why the request cannot be passed on. */
  problem?(request: Fields): string | null;
  /** For a stream that would carry no usage. */
  askForUsage?(request: Fields): Edit | null;
  /** Absent where replies are no answers. */
  answers?: {
    /** Null where the reply will be no answer in words to a request. */
    prompt(request: Fields): Prompt | null;
    /** The messages for what the provider's own tools did, and for calls that the reader does not know. */
    steps?(event: Fields): Fields[];
    /** Adds a turn to the request. Null where the next reply could not take the place of the first. */
    followUp(request: Fields, answer: string, words: string): Edit | null;
    /** Puts other counts in the place of the event's. */
    restateUsage(event: Fields, usage: Fields): Edit[];
  };
}

export const streamIfAsked = ({ stream }: Fields): Framing => (stream === true ? "events" : "whole");

export const turnAfter = (answer: string, words: string): Fields[] => [
  // Anthropic refuses an empty message.
  { role: "assistant", content: answer.trim() ? answer : "(no answer)" },
  { role: "user", content: words },
];

/** A request that ends in the assistant's words wants the rest of them, where a repair would give the whole. */
export function appendTurn({ messages }: Fields, answer: string, words: string): Edit | null {
  if (!Array.isArray(messages) || messages.at(-1)?.role === "assistant") return null;
  return { path: ["messages"], append: turnAfter(answer, words) };
}

/** Reads the `{type, schema}` with which OpenAI's and Anthropic's APIs ask for JSON. */
export function jsonAsked({ type, schema }: Fields): Pick<Prompt, "json"> {
  return type === "json_object" || type === "json_schema" ? { json: { schema } } : {};
}

export const unseenTurns: Fields = { type: "gap", reason: "The provider keeps the earlier turns." };
