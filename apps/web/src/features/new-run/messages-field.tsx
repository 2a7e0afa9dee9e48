import { limits } from "@crosscheck/core/limits";
import { Upload } from "lucide-react";
import { type ReactNode, useRef } from "react";
import { useAction } from "@/host/use-action";
import { Button } from "@/ui/button";
import { Fold } from "@/ui/fold";
import { Notice } from "@/ui/notice";
import { readUpload } from "./attachments";

export function MessagesField({ text, onChange }: { text: string; onChange(text: string): void }): ReactNode {
  const picker = useRef<HTMLInputElement>(null);
  const { error, perform } = useAction();
  return (
    <Fold title="Messages and tool calls" note={text !== "" && "set"}>
      <div className="flex items-start gap-3">
        <p className="flex-1 text-xs text-muted">
          JSON in OpenAI's or Anthropic's form. The last reply is held against the tools' results, and the
          task and the output may stay empty. Keys and tokens are masked.
        </p>
        <Button variant="quiet" aria-label="Upload messages" onClick={() => picker.current?.click()}>
          <Upload /> Upload
        </Button>
      </div>
      <input
        ref={picker}
        type="file"
        hidden
        aria-label="File of messages"
        onChange={({ target }) => {
          const [file] = target.files ?? [];
          target.value = "";
          if (file)
            perform(
              () => readUpload(file, limits.conversation),
              ({ content }) => onChange(content),
            );
        }}
      />
      <Notice>{error}</Notice>
      <textarea
        aria-label="Messages"
        className="control block font-mono text-xs"
        rows={8}
        placeholder='[{"role": "user", "content": "…"}, {"role": "assistant", "content": "…"}]'
        value={text}
        onChange={({ target }) => onChange(target.value)}
      />
    </Fold>
  );
}
