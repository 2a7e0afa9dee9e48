/** Text pasted from a page or a word processor has spaces that only look like one. Offsets are unchanged. */
export function plainSpaces(text: string): string {
  return text.replace(/[\u00A0\u2000-\u200A\u202F]/g, " ");
}

/** Some models write hyphens and spaces that only look like one. Dashes stay, and offsets are unchanged. */
export function plainText(text: string): string {
  return plainSpaces(text).replace(/[\u2010\u2011\uFE63\uFF0D]|(?<=[a-z])[\u2012\u2212](?=[a-z])/gi, "-");
}
