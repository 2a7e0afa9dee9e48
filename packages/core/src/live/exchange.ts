import { readMessages } from "../case/read-messages";
import type { Tags } from "../case/tags";
import type { Transcript } from "../case/transcript";
import type { CallEnd, CallStart } from "../ledger/call-events";
import { fieldsOf, listOf, textOf } from "../parse/loose-json";

/** What a model answered an application. A turn that ends in tool calls is no reply. */
export interface Reply {
  answer: string;
  /** Null where it is not known. */
  stop: "finished" | "length" | null;
  /** The call that bought it, which is in the ledger already, under `id`. */
  call: Pick<CallStart, "price" | "source"> & { id: string; end: Omit<CallEnd, "number"> };
}

/** An application's request and the reply to it. */
export interface Exchange extends Reply {
  /** As the ledger names it. */
  model: string;
  /** The request's, with its system prompt and without the answer, in any form that `readMessages` knows. */
  messages: readonly unknown[];
  /** Set where the request turned on JSON mode, or gave a JSON Schema. */
  json?: { schema?: unknown };
  tags?: Tags;
}

/** A request's text and tool calls. A picture without words is a turn too, or the one before would seem to be the last. */
export function readRequest(messages: readonly unknown[]): Transcript {
  return readMessages(
    messages.map((message) => {
      const { role, content } = fieldsOf(message);
      const isWordless =
        role === "user" &&
        content !== undefined &&
        textOf(content).trim() === "" &&
        !listOf(content).some(({ type }) => String(type).endsWith("tool_result"));
      return isWordless ? { role, content: "(no text)" } : message;
    }),
  );
}
