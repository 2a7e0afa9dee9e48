import { X } from "lucide-react";
import { Dialog as Radix } from "radix-ui";
import { type ComponentProps, type ReactNode, useState } from "react";
import { Button } from "./button";

interface DialogProps {
  title: string;
  text: string;
  onClose(): void;
  children: ReactNode;
}

/** Open for as long as it is rendered. Its first field gets the focus, which afterwards goes back. */
export function Dialog({ title, text, onClose, children }: DialogProps): ReactNode {
  const [opener] = useState(() => document.activeElement);
  return (
    <Radix.Root open onOpenChange={onClose}>
      <Radix.Portal>
        <Radix.Overlay className="fixed inset-0 z-40 grid place-items-center overflow-y-auto bg-[#0007] p-4">
          <Radix.Content
            className="relative w-full max-w-lg flex flex-col gap-4 rounded-lg border border-edge bg-surface p-5 shadow-xl"
            onCloseAutoFocus={() =>
              opener instanceof HTMLElement && opener.matches("button, select") && opener.focus()
            }
          >
            <div className="pr-6">
              <Radix.Title className="text-[1rem] font-semibold">{title}</Radix.Title>
              <Radix.Description className="mt-1 text-sm text-muted">{text}</Radix.Description>
            </div>
            {children}
            <Button variant="quiet" label="Close" className="absolute top-3 right-3" onClick={onClose}>
              <X />
            </Button>
          </Radix.Content>
        </Radix.Overlay>
      </Radix.Portal>
    </Radix.Root>
  );
}

interface DialogButtonProps extends ComponentProps<typeof Button> {
  dialog(close: () => void): ReactNode;
}

export function DialogButton({ dialog, ...button }: DialogButtonProps): ReactNode {
  const [open, setOpen] = useState(false);
  return (
    <>
      <Button {...button} onClick={() => setOpen(true)} />
      {open && dialog(() => setOpen(false))}
    </>
  );
}
