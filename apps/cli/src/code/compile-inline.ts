type Inline = (...input: unknown[]) => Promise<unknown>;

const AsyncFunction = (async () => {}).constructor as new (...source: string[]) => Inline;

/** Takes an expression, statements that end in one, or a function's body. It runs nothing, and throws a `SyntaxError`. */
export function compileInline(given: string, parameters = ["output", "context"]): Inline {
  const code = given.trim().replace(/;+$/, "");
  const compile = (body: string): Inline => new AsyncFunction(...parameters, body);
  const lastStatements = [...code.matchAll(/;/g)].map(({ index }) => index + 1).reverse();
  for (const start of [0, ...(/\breturn\b/.test(code) && code.includes("\n") ? [] : lastStatements)]) {
    try {
      return compile(`${code.slice(0, start)}\nreturn (${code.slice(start)}\n)`);
    } catch {
      // What follows is no expression.
    }
  }
  return compile(code);
}
