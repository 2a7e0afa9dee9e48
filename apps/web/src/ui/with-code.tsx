import type { ReactNode } from "react";

/** A finding's sentence, with what it puts in backticks set as code. Nothing else in it is markup. */
export function WithCode({ text }: { text: string | null }): ReactNode {
  return text?.split(/(?<!`)`(?! )([^`\n]+)(?<! )`(?!`)/).map((part, index) =>
    index % 2 === 0 ? (
      part
    ) : (
      // biome-ignore lint/suspicious/noArrayIndexKey: a sentence's parts never move
      <code key={index} className="text-[0.9em] [font-variant-ligatures:none]">
        {part}
      </code>
    ),
  );
}
