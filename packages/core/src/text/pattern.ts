/** One alternative of a pattern each. A space stands for any white space. */
export function anyOf(...alternatives: readonly string[]): string {
  return `(?:${alternatives.join("|")})`;
}

/** A case-insensitive pattern, built on first use since most tasks need few of them. */
export function lazyPattern(source: string, flags = "i"): () => RegExp {
  let pattern: RegExp | undefined;
  return () => {
    pattern ??= new RegExp(source.replaceAll("[- ]", "(?:-| )").replaceAll(" ", String.raw`\s{1,4}`), flags);
    return pattern;
  };
}

export function escapePattern(text: string): string {
  return text.replace(/[\\^$.*+?()[\]{}|/]/g, "\\$&");
}

/** Up to `count` words, each followed by a space, taking as few as will do. */
export function someWords(count: number): string {
  return String.raw`(?:[\w'/-]{1,24},? ){0,${count}}?`;
}
