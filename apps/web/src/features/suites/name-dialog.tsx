import type { ComponentProps, ReactNode } from "react";
import { type FormOptions, useForm } from "@/host/use-form";
import { Dialog } from "@/ui/dialog";
import { InputField } from "@/ui/field";
import { Form, FormError, Submit } from "@/ui/form";

type NameDialogProps<Result> = FormOptions<{ name: string }, Result> & ComponentProps<typeof Dialog>;

/** Asks for a suite's name. Its children name its button. */
export function NameDialog<Result>({
  title,
  text,
  onClose,
  children,
  ...options
}: NameDialogProps<Result>): ReactNode {
  const form = useForm(options);
  return (
    <Dialog title={title} text={text} onClose={onClose}>
      <Form form={form} className="space-y-4">
        <InputField label="Name" required maxLength={100} autoComplete="off" {...form.field("name")} />
        <FormError form={form} />
        <Submit form={form}>{children}</Submit>
      </Form>
    </Dialog>
  );
}
