import type { Noun } from "../../text/bounds";
import type { Block, Document } from "../../text/document";
import { matchRanges } from "../../text/match-ranges";
import { escapePattern } from "../../text/pattern";
import { everyBlock, proseOf } from "../../text/prose";
import type { Range } from "../../text/range";

export const markNames = [
  "title",
  "bracketed-title",
  "labelled-section",
  "postscript",
  "highlight",
  "bold",
  "placeholder",
  "heading",
  "list",
  "table",
  "code-block",
  "markdown",
  "hashtag",
  "emoji",
  "link",
] as const;

export type MarkName = (typeof markNames)[number];

interface MarkKind {
  noun(label?: string): Noun;
  find(document: Document, label?: string): Range[];
}

const named =
  (one: string, rest = "") =>
  (): Noun => [one + rest, `${one}s${rest}`];
const inText = (pattern: RegExp) => (document: Document) => matchRanges(document.text, pattern);
const inProse = (pattern: RegExp) => (document: Document) => matchRanges(proseOf(document), pattern);
const blocks = (test: (block: Block) => boolean) => (document: Document) =>
  everyBlock(document.blocks)
    .filter(test)
    .map(({ range }) => range);

const bold = inProse(/\*\*(?![\s*])[^*\r\n]+\*\*|(?<!\w)__(?![\s_])[^_\r\n]+__(?!\w)/g);
const isFence = ({ type, language }: Block): boolean => type === "code" && language !== undefined;
const markdownBlocks = blocks(
  (block) => block.type === "heading" || block.type === "table" || isFence(block),
);
// A first line that is a heading, emphasised, labelled "Title:" or short and unpunctuated.
const titleLine =
  /^[ \t]{0,3}(?:#{1,6} .+|(?:\*\*)?(?:title|headline|subject):.+|<<.+>>|["*_]{1,3}[^\r\n]{1,150}["*_][ \t]*$|[^\s.][^.\r\n]{0,80}[^\s.,:][ \t]*$)/im;

export const markKinds: Record<MarkName, MarkKind> = {
  title: {
    noun: named("title"),
    find({ text }) {
      const match = titleLine.exec(text.slice(0, 600).replace("\uFEFF", " "));
      return match ? [[match.index, match.index + match[0].length]] : [];
    },
  },
  "bracketed-title": { noun: named("title", " in << >>"), find: inText(/<<(?![ \t]*>)[^<>\r\n]+>>/g) },
  "labelled-section": {
    noun: (label = "Section") => named("section", ` marked "${label} N"`)(),
    find: ({ text }, label = "Section") =>
      matchRanges(
        text,
        new RegExp(String.raw`(?<![a-z])${escapePattern(label)} ?(?:\d+|[IVX]+|[A-H])\b`, "gi"),
      ),
  },
  postscript: {
    noun: (label = "P.S.") => named("postscript", ` marked "${label}"`)(),
    find({ text }, label = "P.S.") {
      const letters = Array.from(label.replace(/[.\s]/g, ""), escapePattern);
      return matchRanges(
        text,
        new RegExp(String.raw`(?<![a-z]|\bp\.)${letters.join(String.raw`(?:\. ?)?`)}(?![a-z\d])`, "gi"),
      );
    },
  },
  highlight: {
    noun: named("highlighted passage"),
    find: inProse(/(?<!\*)\*{1,3}(?![\s*])[^*\r\n]+\*{1,3}|(?<!\w)_{1,2}(?![\s_])[^_\r\n]+_{1,2}(?!\w)/g),
  },
  bold: { noun: named("passage", " in bold"), find: bold },
  placeholder: {
    noun: named("placeholder", " in square brackets"),
    find: inText(/\[[^[\]\r\n]+\](?!\(http)/g),
  },
  heading: { noun: named("heading"), find: blocks(({ type }) => type === "heading") },
  list: { noun: named("list"), find: blocks(({ type }) => type === "list") },
  table: { noun: named("table"), find: blocks(({ type }) => type === "table") },
  "code-block": { noun: named("code block"), find: blocks(isFence) },
  markdown: {
    noun: () => ["piece of Markdown", "pieces of Markdown"],
    find: (document) => [...markdownBlocks(document), ...bold(document)].sort((a, b) => a[0] - b[0]),
  },
  hashtag: { noun: named("hashtag"), find: inProse(/(?<![\w&#/])#\d{0,8}\p{L}[\p{L}\p{M}\p{N}_]*/gu) },
  emoji: {
    noun: () => ["emoji", "emoji"],
    // A flag, or a picture with its skin tone and whatever is joined to it.
    find: inText(/\p{RI}{2}|(?:\p{EPres}|\p{ExtPict}\uFE0F)(?:\p{EMod}|\uFE0F|\u200D\p{ExtPict}){0,12}/gu),
  },
  link: { noun: named("link"), find: inProse(/\bhttps?:\/\/[^\s<>)\]]+/g) },
};
