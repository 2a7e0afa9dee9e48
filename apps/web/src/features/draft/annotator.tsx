import type { Range } from "@crosscheck/core/text/range";
import { createElement, Fragment, type ReactNode } from "react";
import type { CountedItem, Mark } from "./draft-texts";

/** Lays marks and item numbers over the pieces of a text, which must be handed to it in reading order. */
export class Annotator {
  readonly #source: string;
  readonly #marks: Mark[];
  readonly #items: CountedItem[];
  readonly #itemStarts: number[];
  readonly #cuts: number[];
  #nextCut = 0;
  #numbered = 0;
  #cursor = 0;
  #end = 0;

  constructor(source: string, marks: Mark[], items: CountedItem[]) {
    this.#source = source;
    this.#marks = marks;
    this.#items = items.toSorted((a, b) => a.start - b.start);
    this.#itemStarts = this.#items.map(({ start }) => start);
    this.#cuts = [...new Set([...marks.flatMap(({ range }) => range), ...this.#itemStarts])].sort(
      (a, b) => a - b,
    );
  }

  /** Says in which part of the source the next pieces stand. */
  enter([start, end]: Range): void {
    this.#cursor = Math.max(this.#cursor, start);
    this.#end = end;
  }

  /** Markdown's parser gives no offsets inside a block, so each piece is looked up from where the last one ended. */
  annotate(piece: string): ReactNode {
    const found = this.#source.slice(this.#cursor, this.#end).indexOf(piece);
    if (piece === "" || found < 0)
      return createElement(Fragment, null, ...this.#numbersUpTo(this.#cursor), piece);
    const start = this.#cursor + found;
    const end = start + piece.length;
    this.#cursor = end;
    const nodes: ReactNode[] = [];
    for (let from = start; from < end; ) {
      while ((this.#cuts[this.#nextCut] ?? Infinity) <= from) this.#nextCut++;
      const to = Math.min(end, this.#cuts[this.#nextCut] ?? end);
      const text = this.#source.slice(from, to);
      const mark = this.#marks.find(({ range }) => range[0] <= from && from < range[1]);
      nodes.push(
        ...this.#numbersUpTo(from),
        mark ? (
          <mark data-at={from} data-kind={mark.kind} title={mark.title}>
            {text}
          </mark>
        ) : (
          <span data-at={from}>{text}</span>
        ),
      );
      from = to;
    }
    return createElement(Fragment, null, ...nodes);
  }

  #numbersUpTo(offset: number): ReactNode[] {
    const numbers: ReactNode[] = [];
    for (
      let item = this.#items[this.#numbered];
      item && item.start <= offset;
      item = this.#items[++this.#numbered]
    ) {
      const { start, number, failed } = item;
      // Items that share a line cannot all have the margin.
      const neighbours = [
        this.#source.slice(this.#itemStarts[this.#numbered - 1] ?? start, start),
        this.#source.slice(start, this.#itemStarts[this.#numbered + 1] ?? start),
      ];
      const margin = neighbours.every((between) => between === "" || /[\r\n]/.test(between));
      numbers.push(
        <span
          className="item-number"
          role="img"
          aria-label={`Counted item ${number}${failed ? ", of a count that failed" : ""}`}
          data-failed={failed || undefined}
          data-number={number}
          data-margin={margin || undefined}
        />,
      );
    }
    return numbers;
  }
}
