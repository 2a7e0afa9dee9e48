import type { ComponentProps, KeyboardEvent, ReactNode } from "react";
import type { FormState } from "@/host/use-form";
import { Button } from "./button";
import { labelFields } from "./label-fields";
import { Notice } from "./notice";

type Sendable = Pick<FormState<object>, "element" | "submit" | "busy" | "error">;

interface FormProps extends Omit<ComponentProps<"form">, "onSubmit"> {
  form: Sendable;
  /** In place of `form.submit`, to ask a question first. */
  onSubmit?(): void;
}

export function Form({ form, onSubmit = form.submit, ...rest }: FormProps): ReactNode {
  return (
    <form
      ref={form.element}
      // Until the page's script has loaded, sending does nothing: no text is lost, or put into the address.
      method="dialog"
      onSubmit={(event) => {
        event.preventDefault();
        // A dialog's events reach the form that it was opened from.
        if (event.target === event.currentTarget) onSubmit();
      }}
      onKeyDown={submitByKey}
      onInvalidCapture={({ target }) => unfold(target as Element)}
      {...rest}
    />
  );
}

/** Ctrl or ⌘ with Enter does what the form's button does, from a text area too. */
function submitByKey(event: KeyboardEvent<HTMLFormElement>): void {
  const { key, metaKey, ctrlKey, currentTarget: form, target } = event;
  if (key !== "Enter" || !(metaKey || ctrlKey) || !form.contains(target as Node)) return;
  event.preventDefault();
  if (![...form.elements].some((control) => control.matches("[type=submit]:disabled"))) form.requestSubmit();
}

/** The browser can point at an invalid field only if it is on show. */
function unfold(field: Element): void {
  const fold = field.closest("details:not([open])");
  fold?.setAttribute("open", "");
  if (fold) unfold(fold);
}

interface FormErrorProps {
  form: Sendable;
  labels?: [path: string, label: string][];
}

export function FormError({ form, labels = [] }: FormErrorProps): ReactNode {
  return <Notice>{form.error && labelFields(form.error, labels)}</Notice>;
}

export function Submit({
  form,
  ...button
}: Omit<ComponentProps<typeof Button>, "form"> & { form: Sendable }): ReactNode {
  return <Button type="submit" variant="primary" busy={form.busy} {...button} />;
}
