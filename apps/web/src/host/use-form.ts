import { useRouter } from "next/navigation";
import { type RefObject, useEffectEvent, useLayoutEffect, useRef } from "react";
import {
  type DefaultValues,
  type FieldPath,
  type FieldPathByValue,
  type FieldPathValue,
  type FieldValues,
  get,
  useForm as useHookForm,
  useWatch,
} from "react-hook-form";
import { keepText, keptText } from "./kept-text";
import { typedEarly } from "./typed-early";
import { type Action, useAction } from "./use-action";

/** What a form's edits were made to. */
interface Origin<Values> {
  opened: Values;
  /** The `version` at which they began. */
  base: number | null;
}

export interface FormOptions<Values, Result> {
  /** What the form shows until it is edited, and again once it has been sent. It must survive JSON. */
  initial: Values;
  /** The key under which this user's edits outlast a reload, or a look at another page in this tab. */
  keep?: string;
  /** The version of what `initial` shows. */
  version?: number | null;
  /** What it throws is shown, and the values stay. `conflict` tells of the previous attempt. */
  send(values: Values, edit: Origin<Values> & { conflict: boolean }): Promise<Result>;
  after?(result: Result): void;
  /** The page to open afterwards. Without it this one is read again, unless `refresh` is false. */
  goTo?(result: Result): string;
  refresh?: boolean;
  /** Leaves the values as they are once they are sent. */
  stays?: boolean;
}

type TextControl = { name: string; value: string; onChange(event: { target: { value: string } }): void };

/** Any form that has these fields, for a component that several forms share. */
export type HasFields<Name> = { field: (name: Name) => TextControl };

type Control<Value> = { value: Value; onChange(value: Value): void };

/** Its `perform` is for the form's other buttons, which then share its `busy` and `error`. */
export interface FormState<Values extends FieldValues> extends Origin<Values>, Action {
  values: Values;
  /** The values at this instant, for an effect that may run before they are rendered. */
  latest(): Values;
  changed: boolean;
  element: RefObject<HTMLFormElement | null>;
  change(changes: Partial<Values>): void;
  /** Props for an input, a select or a text area. Numbers stay text until they are sent. */
  field(name: FieldPathByValue<Values, string | null | undefined>): TextControl;
  /** Props for a `Checkbox`. */
  check(name: FieldPathByValue<Values, boolean | undefined>): {
    name: string;
    checked: boolean;
    onChange(checked: boolean): void;
  };
  /** Props for a component that edits a value of any kind. */
  bind<Name extends FieldPath<Values>>(name: Name): Control<FieldPathValue<Values, Name>>;
  submit(): void;
  discard(): void;
}

/**
 * Holds and sends a form's values:
 *
 *     const form = useForm({ initial: { name: "" }, send: (values) => createKey(values) });
 *     <Form form={form}>
 *       <InputField label="Name" required {...form.field("name")} />
 *       <FormError form={form} />
 *       <Submit form={form}>Create key</Submit>
 *     </Form>
 */
export function useForm<Values extends FieldValues, Result = unknown>(
  options: FormOptions<Values, Result>,
): FormState<Values> {
  const { initial, keep, version = null } = options;
  const router = useRouter();
  const action = useAction();
  const { control, getValues, setValue, reset } = useHookForm<Values>({
    defaultValues: initial as DefaultValues<Values>,
  });
  const values = useWatch({ control }) as Values;
  const element = useRef<HTMLFormElement>(null);
  /** Null while nothing is edited. */
  const origin = useRef<Origin<Values> | null>(null);
  const sent = useRef<string | null>(null);
  const hydrated = useRef(false);
  const shown = JSON.stringify(initial);

  function set(name: string, value: unknown): void {
    origin.current ??= { opened: initial, base: version };
    setValue(name as FieldPath<Values>, value as never);
    if (JSON.stringify(getValues()) === shown) origin.current = null;
    if (keep)
      keepText(keep, origin.current ? JSON.stringify({ ...origin.current, values: getValues() }) : "");
  }
  function open(text: string): void {
    const { values: kept, ...began } = JSON.parse(text || "{}");
    origin.current = kept ? began : null;
    reset({ ...initial, ...kept });
  }

  const restore = useEffectEvent((key?: string) => {
    const early = hydrated.current ? [] : typedEarly(element.current, initial);
    hydrated.current = true;
    sent.current = null;
    action.clear();
    open(key ? keptText(key) : "");
    for (const [name, value] of early) set(name, value);
  });
  useLayoutEffect(() => restore(keep), [keep]);

  // What was sent stays on show until the page has caught up, and for good if more was typed since.
  const follow = useEffectEvent((latest: string, busy: boolean) => {
    if (busy) return;
    const now = JSON.stringify(getValues());
    if (origin.current ? sent.current === now : latest !== now) open("");
    sent.current = null;
  });
  useLayoutEffect(() => follow(shown, action.busy), [shown, action.busy]);

  const began = (): Origin<Values> => origin.current ?? { opened: initial, base: version };
  const bind = (name: string): Control<never> => ({
    value: get(values, name) as never,
    onChange: (value) => set(name, value),
  });
  return {
    ...action,
    ...began(),
    values,
    latest: getValues,
    changed: origin.current !== null,
    element,
    bind,
    change(changes) {
      for (const [name, value] of Object.entries(changes)) set(name, value);
    },
    field: (name) => ({
      name,
      value: get(values, name) ?? "",
      onChange: ({ target }) => set(name, target.value),
    }),
    check: (name) => ({
      name,
      checked: get(values, name) ?? false,
      onChange: (checked) => set(name, checked),
    }),
    submit() {
      const text = JSON.stringify(getValues());
      const stored = keep && keptText(keep);
      action.perform(
        () => options.send(structuredClone(getValues()), { ...began(), conflict: action.conflict }),
        (result) => {
          if (!options.stays) sent.current = text;
          if (keep && keptText(keep) === stored) keepText(keep, "");
          options.after?.(result);
          if (options.goTo) router.push(options.goTo(result));
          else if (options.refresh !== false) router.refresh();
        },
      );
    },
    discard() {
      if (keep) keepText(keep, "");
      action.clear();
      open("");
    },
  };
}
