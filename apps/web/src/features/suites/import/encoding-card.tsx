import type { ReactNode } from "react";
import { Card } from "@/ui/card";
import type { Reading } from "./import-worker";

const encodings = {
  "utf-8": "UTF-8",
  "windows-1252": "Western (Windows-1252)",
  macintosh: "Western (Mac Roman)",
  "iso-8859-15": "Western (ISO 8859-15)",
  "windows-1250": "Central European (Windows-1250)",
  "iso-8859-2": "Central European (ISO 8859-2)",
  "windows-1254": "Turkish (Windows-1254)",
  "windows-1257": "Baltic (Windows-1257)",
  "windows-1251": "Cyrillic (Windows-1251)",
  "koi8-r": "Cyrillic (KOI8-R)",
  "windows-1253": "Greek (Windows-1253)",
  "windows-1255": "Hebrew (Windows-1255)",
  "windows-1256": "Arabic (Windows-1256)",
  "windows-874": "Thai (Windows-874)",
  "windows-1258": "Vietnamese (Windows-1258)",
  shift_jis: "Japanese (Shift JIS)",
  "euc-jp": "Japanese (EUC-JP)",
  gb18030: "Simplified Chinese (GBK, GB 18030)",
  big5: "Traditional Chinese (Big5)",
  "euc-kr": "Korean (EUC-KR)",
  "utf-16le": "UTF-16 LE",
  "utf-16be": "UTF-16 BE",
};

interface EncodingCardProps {
  encoding: string | undefined;
  sample: NonNullable<Reading["sample"]>;
  onChange(encoding: string): void;
}

export function EncodingCard({ encoding = "utf-8", sample, onChange }: EncodingCardProps): ReactNode {
  return (
    <Card
      title="Encoding"
      aside={
        <select
          aria-label="Encoding of the file"
          className="control h-7! w-auto max-w-64 text-sm"
          value={encoding}
          onChange={({ target }) => onChange(target.value)}
        >
          {Object.entries(encodings).map(([value, label]) => (
            <option key={value} value={value}>
              {label}
            </option>
          ))}
        </select>
      }
    >
      <div className="space-y-1 p-4 text-sm">
        <p className="text-muted">Choose the one in which the file's letters read right.</p>
        {sample.map(({ line, text }) => (
          <p key={line} className="flex gap-3">
            <span className="shrink-0 text-muted tabular-nums">Line {line}</span>
            <span className="min-w-0 wrap-anywhere">{text}</span>
          </p>
        ))}
      </div>
    </Card>
  );
}
