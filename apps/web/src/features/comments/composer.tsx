import type { Actor } from "@crosscheck/server/platform/actor";
import clsx from "clsx";
import { type KeyboardEvent, type ReactNode, useRef, useState } from "react";
import { flushSync } from "react-dom";
import { useForm } from "@/host/use-form";
import { Button } from "@/ui/button";
import { Form, FormError, Submit } from "@/ui/form";

interface ComposerProps {
  id: string;
  /** The key under which its text is kept. */
  keep: string;
  label: string;
  members: Actor[];
  send(text: string): Promise<unknown>;
  onSent(): void;
}

/** A comment's field, which offers people's names after an @. */
export function Composer({ id, keep, label, members, send, onSent }: ComposerProps): ReactNode {
  const form = useForm({
    initial: { text: "" },
    keep,
    send: ({ text }) => send(text),
    after: onSent,
    refresh: false,
  });
  const { text } = form.values;
  const blank = text.trim() === "";
  const field = useRef<HTMLTextAreaElement>(null);
  const [caret, setCaret] = useState(0);
  const [active, setActive] = useState(0);

  const typed = /(?:^|\s)@([^\s@]{0,40})$/.exec(text.slice(Math.max(0, caret - 42), caret))?.[1];
  const offered =
    typed === undefined
      ? []
      : members.filter(({ name }) => name.toLowerCase().includes(typed.toLowerCase())).slice(0, 5);
  const current = offered[active % offered.length];
  const mention = ({ name }: Actor): void => {
    const before = `${text.slice(0, caret - (typed?.length ?? 0))}${name} `;
    flushSync(() => {
      form.change({ text: before + text.slice(caret) });
      setCaret(before.length);
    });
    field.current?.focus();
    field.current?.setSelectionRange(before.length, before.length);
  };
  const pick = (event: KeyboardEvent): void => {
    if (!current || event.ctrlKey || event.metaKey || event.shiftKey || event.nativeEvent.isComposing) return;
    if (event.key === "Enter" || event.key === "Tab") mention(current);
    else if (event.key === "ArrowDown" || event.key === "ArrowUp")
      setActive(active + (event.key === "ArrowDown" ? 1 : offered.length - 1));
    else return;
    event.preventDefault();
  };
  return (
    <Form form={form} onSubmit={() => blank || form.submit()} className="space-y-2">
      <textarea
        ref={field}
        id={id}
        name="text"
        aria-label={label}
        rows={2}
        placeholder={
          label === "Comment"
            ? "Comment (c). Select text to comment on it, and use @ to mention someone"
            : label
        }
        className="control block field-sizing-content min-h-14 scroll-mb-48"
        value={text}
        onKeyDown={pick}
        onSelect={({ currentTarget }) => setCaret(currentTarget.selectionStart)}
        onChange={({ target }) => {
          form.change({ text: target.value });
          setCaret(target.selectionStart);
        }}
      />
      <div aria-live="polite" className="flex flex-wrap gap-1 empty:hidden">
        {offered.map((person) => (
          <Button
            key={person.id}
            tabIndex={-1}
            className={clsx(person === current && "border-accent! text-accent")}
            onClick={() => mention(person)}
          >
            @{person.name}
          </Button>
        ))}
      </div>
      <FormError form={form} />
      {!blank && <Submit form={form}>Post</Submit>}
    </Form>
  );
}
