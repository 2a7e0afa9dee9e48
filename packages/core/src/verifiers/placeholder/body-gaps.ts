import { oneOf, phrase } from "../../text/word-list";
import type { CodeLine, Listing } from "./code-lines";
import { isHarmless } from "./comment-gaps";
import type { Gap } from "./gap";

export const unimplemented =
  /^(?:raise NotImplementedError|throw (?:new )?(?:NotImplemented|Unimplemented)\w*|(?:todo|unimplemented)!\(|TODO\()/;
const throwsUnimplemented =
  /^(?:throw|raise|panic)\b.{0,60}["'](?:method |function )?(?:not (?:yet )?implemented|todo|unimplemented)/i;
const abstract =
  /\b(?:abstract\w*|ABC|Protocol|overload|interface|subclass\w*|overrid(?:e|den) (?:this|in|by))\b|^class (?:Base|I[A-Z])/i;
const dotsForCode =
  /[\w>]\((?:\.{3}|…)\);?$|= ?(?:\[ ?\.{3} ?\]|\{ ?\.{3} ?\}|\.{3})[;,]?$|\) ?\{ ?\.{3} ?\}$|^def .*: \.{3}$/;
const onPurpose = phrase`\b${oneOf(`nothing, no-?op, intentional\\w*, deliberate\\w*, ignor\\w+, not (?:used|needed|required), unused,
  no (?:\\w+ ){1,3}(?:needed|required|necessary), empty, wait\\w*, skip\\w*, required by, silently, keep \\w+, spin, halt, already`)}\b`;
const mayBeEmpty =
  /\b(?:catch|except|finally|while|constructor|__init__|noop|class|interface|struct|enum|private \w+\(\)|on[A-Z]\w*Changed|default)\b/;
const emptyFunction =
  /^(?:(?:export|async|pub|public|private|static) )*(?:function|func|fn|fun) \w+ ?\([^)]*\)[^{=]{0,40}\{ ?\}$/;
const longestPreamble = 60;
const dataLanguages = /^(?:ya?ml|json[c5]?|bash|sh|shell|http|toml|ini)$/;

/** Bodies that hold no code, and dots that stand for some. */
export function bodyGaps({ language, lines }: Listing): Gap[] {
  if (lines.some(({ text }) => text.startsWith(">>> "))) return [];
  const hasAbstracts = lines.some(({ text }) => abstract.test(text.slice(0, 200)));
  // A block of nothing but a call with dots shows how something is used.
  const showsUsage =
    lines.length === 1 ||
    dataLanguages.test(language) ||
    (language === "" && !lines.some(({ code }) => /[;{]$|^(?:def|import|class) |^for .*:$| = /.test(code)));
  return lines.flatMap((line, index): Gap[] => {
    const { code, range } = line;
    if (unimplemented.test(code) || throwsUnimplemented.test(line.text)) {
      const isBranch = /^(?:if|elif|else|default|case|\} else)\b/.test(lines[index - 1]?.code ?? "");
      return hasAbstracts || isBranch ? [] : [{ kind: "empty body", range }];
    }
    if (/^(?:\.{3}|…)[,;]?$/.test(code) || dotsForCode.test(code)) {
      const isStub =
        hasAbstracts && /^def |:$/.test(code.startsWith("def") ? code : (lines[index - 1]?.code ?? ""));
      return showsUsage || isStub || isHarmless(line.comment ?? "") ? [] : [{ kind: "elision", range }];
    }
    if (mayBeEmpty.test(code) || onPurpose.test(line.comment ?? "")) return [];
    if (emptyFunction.test(code)) return [{ kind: "empty body", range }];
    const end = code.endsWith("{")
      ? hollowBraces(lines, index)
      : hasAbstracts
        ? null
        : hollowSuite(lines, index);
    return end ? [{ kind: "empty body", range: [range[0], end.range[1]] }] : [];
  });
}

/** The comments and docstring after `index`, and the first line of code after those. */
function bodyAfter(lines: CodeLine[], index: number): { comments: string[]; next: number } {
  const comments: string[] = [];
  let next = index + 1;
  let inDocstring = false;
  for (let line = lines[next]; line && comments.length < longestPreamble; line = lines[++next]) {
    if (!inDocstring && line.code !== "" && !line.text.startsWith('"""')) break;
    if (line.text.split('"""', 4).length === 2) inDocstring = !inDocstring;
    comments.push(line.comment ?? "");
  }
  return { comments, next };
}

function excuses(comments: string[]): boolean {
  return comments.some((comment) => onPurpose.test(comment) || isHarmless(comment));
}

/** The closing line of braces with only comments between them. */
function hollowBraces(lines: CodeLine[], index: number): CodeLine | null {
  const { code } = lines[index] as CodeLine;
  const { comments, next } = bodyAfter(lines, index);
  const close = lines[next];
  if (!close?.code.startsWith("}") || excuses(comments)) return null;
  const header = code === "{" ? (lines[index - 1]?.code ?? "") : code;
  if (mayBeEmpty.test(header) || /\bloop\(\)/.test(header)) return null;
  return (comments.length > 0 ? /\)|=>/.test(header) : emptyFunction.test(`${header.replace(/\{$/, "")}{}`))
    ? close
    : null;
}

/** The last line of a Python function that holds only `pass`, or of any block with a comment in place of code. */
function hollowSuite(lines: CodeLine[], index: number): CodeLine | null {
  const header = lines[index] as CodeLine;
  if (/^def .*: pass$/.test(header.code)) return header;
  if (!/^(?:(?:async )?def|func|if|elif|else|for|with)\b.*:$/.test(header.code)) return null;
  const { comments, next } = bodyAfter(lines, index);
  const isInside = (line: CodeLine | undefined): boolean => line !== undefined && line.indent > header.indent;
  const statement = lines[next];
  if (excuses([...comments, statement?.comment ?? ""])) return null;
  if (!isInside(statement))
    return isInside(lines[index + 1]) && lines[index + 1]?.comment ? (lines[index + 1] ?? null) : null;
  if (statement?.code !== "pass" || isInside(lines[next + 1])) return null;
  return /^(?:async )?def/.test(header.code) || comments.length > 0 ? statement : null;
}
