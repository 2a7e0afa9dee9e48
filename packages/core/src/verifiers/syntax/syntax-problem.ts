export interface SyntaxProblem {
  /** One line, with no position and no final full stop. */
  message: string;
  /** Into the source, in UTF-16 code units. */
  offset: number;
  /** The grammar is kept, and a statement only lacks its surroundings, as `return` outside a function does. */
  misplaced?: boolean;
}
