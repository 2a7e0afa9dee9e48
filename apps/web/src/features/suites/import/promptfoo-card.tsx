import { listOf, plural } from "@crosscheck/core/text/format";
import { type ReactNode, useRef } from "react";
import { Button } from "@/ui/button";

interface PromptfooCardProps {
  /** The paths that the configuration gives. */
  missing: string[];
  added: number;
  onAdd(files: File[]): void;
}

const isText = /\.(?:txt|md|j2|njk|jsonl?|ya?ml|csv|html?|xml|sql)$/i;

/** A browser cannot open the files that lie beside a configuration, so the user hands them over. */
export function PromptfooCard({ missing, added, onAdd }: PromptfooCardProps): ReactNode {
  const [files, folder] = [useRef<HTMLInputElement>(null), useRef<HTMLInputElement>(null)];
  const take = (input: HTMLInputElement, keep: (file: File) => boolean): void => {
    onAdd([...(input.files ?? [])].filter(keep));
    input.value = "";
  };
  return (
    <section
      aria-label="promptfoo configuration"
      className="flex flex-wrap items-center gap-3 rounded-lg border bg-surface px-4 py-2.5 text-sm"
    >
      <p className="min-w-0 flex-1 basis-64">
        This is a promptfoo configuration. Its suite runs as is, and its assertions alone decide.{" "}
        {missing.length > 0 ? (
          <span className="font-medium">It needs {listOf(missing)}.</span>
        ) : (
          added > 0 && `${plural(added, "file")} added.`
        )}
      </p>
      {(missing.length > 0 || added > 0) && (
        <>
          <Button variant={missing.length > 0 ? "primary" : "plain"} onClick={() => files.current?.click()}>
            Add files
          </Button>
          <Button onClick={() => folder.current?.click()}>Add its folder</Button>
        </>
      )}
      <input
        ref={files}
        type="file"
        multiple
        hidden
        aria-label="Files that the configuration names"
        onChange={({ target }) => take(target, () => true)}
      />
      <input
        ref={folder}
        type="file"
        hidden
        aria-label="Folder of the configuration"
        {...{ webkitdirectory: "" }}
        onChange={({ target }) =>
          take(
            target,
            ({ webkitRelativePath: path }) => isText.test(path) && !/\/(?:node_modules\/|\.)/.test(path),
          )
        }
      />
    </section>
  );
}
