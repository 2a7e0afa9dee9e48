import type { VerifierEntry } from "@crosscheck/core/preview/preview-plan";
import { Plus } from "lucide-react";
import { DropdownMenu } from "radix-ui";
import { type ReactNode, useRef } from "react";
import { Button } from "@/ui/button";

interface AddCheckProps {
  label?: string;
  variant?: "quiet" | "plain";
  verifiers: VerifierEntry[];
  onPick(verifier: VerifierEntry): void;
}

export function AddCheck({
  label = "Add a check",
  variant = "quiet",
  verifiers,
  onPick,
}: AddCheckProps): ReactNode {
  const picked = useRef<VerifierEntry>(null);
  // The menu holds the focus until it has closed, and the check's form needs it.
  const handOver = (event: Event): void => {
    if (!picked.current) return;
    event.preventDefault();
    onPick(picked.current);
    picked.current = null;
  };
  return (
    <DropdownMenu.Root>
      <DropdownMenu.Trigger asChild>
        <Button variant={variant}>
          <Plus /> {label}
        </Button>
      </DropdownMenu.Trigger>
      <DropdownMenu.Portal>
        <DropdownMenu.Content
          className="menu w-80"
          align="start"
          collisionPadding={8}
          onCloseAutoFocus={handOver}
        >
          {verifiers.map((verifier) => (
            <DropdownMenu.Item
              key={verifier.id}
              textValue={verifier.title}
              className="menu-item flex-col items-start gap-0"
              onSelect={() => {
                picked.current = verifier;
              }}
            >
              <span className="font-medium">{verifier.title}</span>
              <span className="text-xs text-muted">{verifier.summary}</span>
            </DropdownMenu.Item>
          ))}
        </DropdownMenu.Content>
      </DropdownMenu.Portal>
    </DropdownMenu.Root>
  );
}
