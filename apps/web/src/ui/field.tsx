import { type ComponentProps, type ReactNode, useId } from "react";

interface FieldProps {
  label: string;
  hint?: ReactNode;
  className?: string;
  /** Gets the attributes that tie the control to its label and hint. */
  children(control: { id: string; "aria-describedby": string | undefined; className: string }): ReactNode;
}

export function Field({ label, hint, className, children }: FieldProps): ReactNode {
  const id = useId();
  return (
    <div className={className}>
      <label htmlFor={id} className="mb-1 block text-sm font-medium">
        {label}
      </label>
      {children({ id, "aria-describedby": hint ? `${id}-hint` : undefined, className: "control block" })}
      {hint && (
        <p id={`${id}-hint`} className="mt-1 text-xs text-muted">
          {hint}
        </p>
      )}
    </div>
  );
}

type Labelled<Tag extends "input" | "select" | "textarea"> = Omit<FieldProps, "children"> &
  ComponentProps<Tag>;

export function InputField({ label, hint, className, ...input }: Labelled<"input">): ReactNode {
  return <Field {...{ label, hint, className }}>{(control) => <input {...control} {...input} />}</Field>;
}

export function SelectField({ label, hint, className, ...select }: Labelled<"select">): ReactNode {
  return <Field {...{ label, hint, className }}>{(control) => <select {...control} {...select} />}</Field>;
}

export function TextareaField({ label, hint, className, ...area }: Labelled<"textarea">): ReactNode {
  return <Field {...{ label, hint, className }}>{(control) => <textarea {...control} {...area} />}</Field>;
}
