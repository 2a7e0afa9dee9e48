import { type CST, Lexer, Parser } from "yaml";
import { limits } from "../limits";

/**
 * The tokens of a YAML text. Nesting beyond the limit is refused while lexing: the library would recurse
 * until the stack is full, and V8 ends the whole process if it has to compile a pattern at that moment.
 */
export function* yamlTokens(source: string, refusal: (offset: number) => Error): Generator<CST.Token> {
  const parser = new Parser();
  for (const lexeme of new Lexer().lex(source)) {
    yield* parser.next(lexeme);
    // The document and the innermost scalar are on the stack too.
    if (parser.stack.length > limits.nesting + 2) throw refusal(parser.offset);
  }
  yield* parser.end();
}
