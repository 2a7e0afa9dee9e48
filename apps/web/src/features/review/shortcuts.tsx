import { type DOMAttributes, type ReactNode, useEffectEvent, useLayoutEffect } from "react";
import { Dialog } from "@/ui/dialog";

const shortcuts = {
  j: "Next item",
  k: "Previous item",
  g: "The work is good",
  b: "The work is bad",
  s: "Send it back with a note",
  u: "Undo your decision on this item, or else your last",
  n: "Write a note for your decision",
  c: "Comment, on the selected text if there is any",
  t: "Take the next free item",
  a: "Assign to yourself, or to nobody",
  e: "Decide everything in this group",
  v: "Rendered, source or changes",
  d: "Next draft",
  o: "Open the run",
  "?": "This list",
};

export type Shortcut = keyof typeof shortcuts;

/** Listens for the keys, except while someone types or a dialog or menu is open. */
export function useShortcuts(actions: Partial<Record<Shortcut, (() => void) | false>>): void {
  const press = useEffectEvent((event: KeyboardEvent) => {
    const target = event.target instanceof HTMLElement ? event.target : document.body;
    if (event.defaultPrevented || event.isComposing || document.querySelector("[role=dialog], [role=menu]"))
      return;
    if (event.key === "Escape" && target.matches("input, textarea, select")) target.blur();
    if (target.matches("input, textarea") || event.ctrlKey || event.metaKey || event.altKey) return;
    // A list keeps the focus after a pick, and would take a letter for the start of another option.
    if (target.matches("select") && /^\S$/u.test(event.key)) event.preventDefault();
    const action = Object.hasOwn(shortcuts, event.key) && actions[event.key as Shortcut];
    // A key that is held down may move through the queue, and must not decide its way through it.
    if (!action || (event.repeat && !"jk".includes(event.key))) return;
    event.preventDefault();
    action();
  });
  // A later effect would lose a key that is pressed as an item appears, or give it to the item before.
  useLayoutEffect(() => {
    const listener = (event: KeyboardEvent): void => press(event);
    document.addEventListener("keydown", listener);
    return () => document.removeEventListener("keydown", listener);
  }, []);
}

/** The second click of a double click, or an Enter that is held, would act on whatever the first one brought up. */
export const oncePerPress: DOMAttributes<HTMLElement> = {
  onClickCapture(event) {
    if (event.detail < 2 || !(event.target instanceof Element && event.target.closest("button"))) return;
    event.preventDefault();
    event.stopPropagation();
  },
  onKeyDownCapture(event) {
    const isNewLine = event.target instanceof HTMLTextAreaElement && !event.ctrlKey && !event.metaKey;
    if (!event.repeat || event.key !== "Enter" || isNewLine) return;
    event.preventDefault();
    event.stopPropagation();
  },
};

export function ShortcutHelp({ onClose }: { onClose(): void }): ReactNode {
  const rows = [
    ...Object.entries(shortcuts),
    ["Esc", "Leave a text field, keeping the text"],
    ["Ctrl+Enter", "Send a comment or a reason"],
  ];
  return (
    <Dialog title="Keys" text="They work whenever you are not in a text field." onClose={onClose}>
      <dl className="grid grid-cols-[auto_1fr] items-center gap-x-4 gap-y-1.5 text-sm">
        {rows.map(([key, meaning]) => (
          <div key={key} className="contents">
            <dt className="text-right">
              <kbd className="rounded border border-edge px-1.5 py-0.5 font-mono text-xs">{key}</kbd>
            </dt>
            <dd>{meaning}</dd>
          </div>
        ))}
      </dl>
    </Dialog>
  );
}
