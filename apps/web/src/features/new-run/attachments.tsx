import { limits } from "@crosscheck/core/limits";
import { decodeText } from "@crosscheck/core/parse/decode-text";
import { formatNumber } from "@crosscheck/core/text/format";
import { Plus, Upload, X } from "lucide-react";
import { type ReactNode, useRef } from "react";
import { flushSync } from "react-dom";
import { useAction } from "@/host/use-action";
import { Button } from "@/ui/button";
import { Notice } from "@/ui/notice";
import type { Attachment } from "./run-form";

interface AttachmentsProps {
  title: string;
  noun: string;
  nameLabel: string;
  items: Attachment[];
  onChange(items: Attachment[]): void;
}

export async function readUpload(file: File, limit: number): Promise<Omit<Attachment, "key">> {
  const content =
    file.size > limit * 4 ? null : decodeText(new Uint8Array(await file.arrayBuffer()), file.name);
  if (content === null || content.length > limit) {
    throw new Error(`${file.name} is longer than the limit of ${formatNumber(limit)} characters.`);
  }
  return { name: file.name, content };
}

/** Named texts that are pasted or uploaded. */
export function Attachments({ title, noun, nameLabel, items, onChange }: AttachmentsProps): ReactNode {
  const picker = useRef<HTMLInputElement>(null);
  const lastText = useRef<HTMLTextAreaElement>(null);
  const { error, perform } = useAction();
  const add = (added: Omit<Attachment, "key">[]): void => {
    const next = Math.max(0, ...items.map(({ key }) => key)) + 1;
    onChange([...items, ...added.map((item, index) => ({ ...item, key: next + index }))]);
  };
  const edit = (key: number, changes: Partial<Attachment>): void =>
    onChange(items.map((item) => (item.key === key ? { ...item, ...changes } : item)));
  return (
    <div className="space-y-2">
      <div className="flex items-center gap-1">
        <h2 className="mr-auto text-sm font-medium">{title}</h2>
        <Button
          variant="quiet"
          aria-label={`Paste a ${noun}`}
          onClick={() => {
            flushSync(() => add([{ name: "", content: "" }]));
            lastText.current?.focus();
          }}
        >
          <Plus /> Paste
        </Button>
        <Button variant="quiet" aria-label={`Upload a ${noun}`} onClick={() => picker.current?.click()}>
          <Upload /> Upload
        </Button>
        <input
          ref={picker}
          type="file"
          multiple
          hidden
          aria-label={title}
          onChange={({ target }) => {
            const files = [...(target.files ?? [])];
            target.value = "";
            perform(() => Promise.all(files.map((file) => readUpload(file, limits.file))), add);
          }}
        />
      </div>
      <Notice>{error}</Notice>
      {items.map(({ key, name, content }, index) => (
        <div key={key} className="space-y-2 rounded-md bg-sunken p-2">
          <div className="flex items-center gap-2">
            <input
              className="control"
              aria-label={`${nameLabel} of ${noun} ${index + 1}`}
              placeholder={nameLabel}
              value={name}
              onChange={(event) => edit(key, { name: event.target.value })}
            />
            <Button
              variant="quiet"
              label={`Remove ${noun} ${index + 1}`}
              onClick={() => onChange(items.filter((item) => item.key !== key))}
            >
              <X />
            </Button>
          </div>
          <textarea
            ref={index === items.length - 1 ? lastText : undefined}
            className="control block font-mono text-xs"
            rows={4}
            aria-label={`Content of ${noun} ${index + 1}`}
            value={content}
            onChange={(event) => edit(key, { content: event.target.value })}
          />
        </div>
      ))}
    </div>
  );
}
