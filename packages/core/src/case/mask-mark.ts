/** What stands in a transcript for a key or a token. */
export const maskMark = "[masked]";
