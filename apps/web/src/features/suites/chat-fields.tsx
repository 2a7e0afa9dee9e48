import type { Variant } from "@crosscheck/core/case/variant";
import { Plus, X } from "lucide-react";
import type { ReactNode } from "react";
import { Button } from "@/ui/button";

type Messages = NonNullable<Variant["messages"]>;
type Message = Messages[number];

const roles: Record<Message["role"], string> = { system: "System", user: "User", assistant: "Assistant" };

export function ChatFields({
  messages,
  onChange,
}: {
  messages: Messages;
  onChange(messages: Messages): void;
}): ReactNode {
  const next = messages.at(-1)?.role === "user" ? "assistant" : "user";
  return (
    <fieldset className="min-w-0 space-y-2">
      <legend className="mb-1 text-sm font-medium">Its messages</legend>
      {messages.map((message, index) => {
        const name = `message ${index + 1}`;
        const put = (changes: Partial<Message>): void =>
          onChange(messages.with(index, { ...message, ...changes }));
        return (
          // biome-ignore lint/suspicious/noArrayIndexKey: a row holds no state
          <div key={index} className="flex flex-wrap items-start gap-2">
            <select
              aria-label={`Role of ${name}`}
              className="control w-28 text-sm"
              value={message.role}
              onChange={({ target }) => put({ role: target.value as Message["role"] })}
            >
              {Object.entries(roles).map(([role, label]) => (
                <option key={role} value={role}>
                  {label}
                </option>
              ))}
            </select>
            <div className="flex min-w-0 flex-1 basis-64 gap-2">
              <textarea
                aria-label={`Text of ${name}`}
                // biome-ignore lint/a11y/noAutofocus: only one that was just added is blank
                autoFocus={message.content === ""}
                required
                className="control block max-h-96 field-sizing-content"
                value={message.content}
                onChange={({ target }) => put({ content: target.value })}
              />
              <Button
                variant="quiet"
                label={`Remove ${name}`}
                onClick={() => onChange(messages.toSpliced(index, 1))}
              >
                <X />
              </Button>
            </div>
          </div>
        );
      })}
      <p className="text-xs text-muted">They may use variables and {"{{task}}"}. The last is the user's.</p>
      <Button
        variant="quiet"
        className="-ml-3"
        onClick={() => onChange([...messages, { role: next, content: "" }])}
      >
        <Plus /> Add a message
      </Button>
    </fieldset>
  );
}
