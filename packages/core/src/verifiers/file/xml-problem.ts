import { parseXml, XmlError } from "@rgrove/parse-xml";
import type { SyntaxProblem } from "../syntax/syntax-problem";

export function xmlProblem(text: string): SyntaxProblem | null {
  try {
    // The parser does not read a document type, which is where further entities would be defined.
    parseXml(text, { ignoreUndefinedEntities: text.includes("<!DOCTYPE") });
    return null;
  } catch (error) {
    if (!(error instanceof XmlError)) throw error;
    return { message: error.message.split(" (line ")[0] ?? "", offset: error.pos };
  }
}
