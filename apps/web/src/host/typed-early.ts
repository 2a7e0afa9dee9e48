import { type FieldValues, get } from "react-hook-form";

type Entry = [name: string, value: string | boolean];

/** What was entered into the server's HTML before the page's script ran. */
export function typedEarly(form: HTMLFormElement | null, initial: FieldValues): Entry[] {
  return ([...(form?.elements ?? [])] as HTMLInputElement[]).flatMap((control): Entry[] => {
    const { name, type, value, checked } = control;
    const given: unknown = name && get(initial, name);
    if (type === "checkbox") return given === !checked ? [[name, checked]] : [];
    if (!name || typeof given !== "string" || type === "radio") return [];
    // A select shows its first option for a value that it does not offer.
    if (control instanceof HTMLSelectElement && ![...control.options].some(({ value }) => value === given))
      return [];
    return given.replace(/\r\n?/g, "\n") === value ? [] : [[name, value]];
  });
}
