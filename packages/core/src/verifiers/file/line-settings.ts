interface LineFormat {
  name: RegExp;
  /** What every line must be, comments aside. */
  line: RegExp;
  /** What the lines must have between them, where a stray word would be a valid line. */
  telling: RegExp;
}

const formats: LineFormat[] = [
  // .nvmrc: 20, v20.1.0, lts/iron
  {
    name: /^\.(?:nvmrc|\w+-version)$/,
    line: /^[\w./*+-]+$/,
    telling: /\d|^(?:lts\/.+|node|stable|latest|system)$/,
  },
  // .tool-versions: nodejs 20.1.0
  { name: /^\.tool-versions$/, line: /^\S+ +\S/, telling: /\d|latest|system/ },
  // .gitignore: dist/
  { name: /^\.\w+ignore$/, line: /^(?:\\ |\S)+$/, telling: /[\n./*_]|^(?:dist|build|target|out|venv)$/ },
  // requirements.txt: flask>=3
  {
    name: /^(?:requirements|constraints)[\w-]*\.txt$/,
    line: /^(?:-|[\w.-]+ *(?:$|[[<>=~!;@#]))/,
    telling: /[\n<>=]/,
  },
  // .env, setup.cfg, .npmrc: PORT=80
  {
    name: /^\.env\b|\.(?:env|ini|cfg|conf|properties)$|^\.(?:npmrc|editorconfig)$/,
    line: /^\[.+\]$|^(?:export )?[^\s=]+ *[=:]/,
    telling: /[=:] *[^\s"']|[=:] *["'][^"']/,
  },
  // .prettierrc, as JSON or YAML: {"semi": false}
  { name: /^\.(?:prettier|eslint|babel|swc|stylelint)rc$/, line: /[:,"[\]{}]|^- /, telling: /:[\s[{"-]*\w/ },
];

/** For settings that are written one to a line: whether a text is such settings. Null for any other file. */
export function lineSettings(name: string): ((text: string) => boolean) | null {
  const format = formats.find((known) => known.name.test(name));
  if (!format) return null;
  return (text) => {
    const lines = text
      .split(/[\r\n]/)
      .map((line) => line.trim())
      .filter((line) => /^[^#;]/.test(line));
    return lines.every((line) => format.line.test(line)) && format.telling.test(lines.join("\n"));
  };
}
