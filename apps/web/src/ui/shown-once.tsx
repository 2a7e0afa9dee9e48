import { Check, Copy } from "lucide-react";
import { type ReactNode, useRef, useState } from "react";
import { Button } from "./button";

/** Text to copy, such as a key or a link that the server keeps only a hash of. */
export function ShownOnce({ text, value }: { text: string; value: string }): ReactNode {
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
        <code ref={code} className="mt-0.5 block text-xs break-all whitespace-pre-wrap select-all">
          {value}
        </code>
      </div>
      <Button onClick={copy}>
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
