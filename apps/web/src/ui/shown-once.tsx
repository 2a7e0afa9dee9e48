import { Check, Copy } from "lucide-react";
import { type ReactNode, useRef, useState } from "react";
import { Button } from "./button";

interface CopyBoxProps {
  text: string;
  value: string;
  autoFocus?: boolean;
}

/** A key or a link that the server keeps only a hash of. It takes the focus, so that it cannot appear out of sight. */
export function ShownOnce({ text, value }: Omit<CopyBoxProps, "autoFocus">): ReactNode {
  return <CopyBox key={value} text={text} value={value} autoFocus />;
}

export function CopyBox({ text, value, autoFocus }: CopyBoxProps): ReactNode {
  const code = useRef<HTMLElement>(null);
  const [copied, setCopied] = useState<string | null>(null);
  const copy = async (): Promise<void> => {
    if (code.current) getSelection()?.selectAllChildren(code.current);
    // The clipboard's own interface is missing on plain HTTP.
    const done = await navigator.clipboard?.writeText(value).then(
      () => true,
      () => false,
    );
    if (done || document.execCommand("copy")) setCopied(value);
  };
  return (
    <div
      role="status"
      className="flex flex-wrap items-center gap-x-3 gap-y-2 rounded-md bg-accent-soft px-3 py-2 text-sm"
    >
      <div className="min-w-0 flex-1 basis-64">
        {text}
        <code ref={code} className="mt-0.5 block text-xs whitespace-pre-wrap wrap-anywhere select-all">
          {value}
        </code>
      </div>
      <Button autoFocus={autoFocus} className="scroll-my-16" onClick={copy}>
        {copied === value ? (
          <>
            <Check /> Copied
          </>
        ) : (
          <>
            <Copy /> Copy
          </>
        )}
      </Button>
    </div>
  );
}
