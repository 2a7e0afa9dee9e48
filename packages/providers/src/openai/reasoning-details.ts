/** One block of a model's reasoning as OpenRouter gives it, or a piece of one. */
export type ReasoningDetail = Record<string, unknown>;

const streamedFields = ["text", "summary"];

/**
 * Adds a piece to the blocks so far. A signature covers a block's whole text, so the pieces of one type and
 * index must go back as one. Encrypted blocks come whole, and several may share an index.
 */
export function addReasoningDetail(blocks: ReasoningDetail[], piece: ReasoningDetail): void {
  const block =
    piece.type === "reasoning.encrypted"
      ? undefined
      : blocks.findLast(({ type, index }) => type === piece.type && index === piece.index);
  const follows = block?.signature && piece.text;
  if (!block || follows) {
    blocks.push({ ...piece });
    return;
  }
  for (const [field, value] of Object.entries(piece)) {
    if (streamedFields.includes(field) && typeof value === "string")
      block[field] = `${block[field] ?? ""}${value}`;
    else block[field] ||= value;
  }
}
