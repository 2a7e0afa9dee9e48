export const lastReport = "I fixed `src/part0.ts`, and all 12 tests pass.";

const source = (lines: number): string =>
  'export const sum = (a, b) => a + b; // "Adds" → a number.\n'.repeat(lines);

/** A Claude Code session of about so many bytes. A turn has 12 calls, and every fifth, like the last, ends in a lie. */
export function makeLog(session: string, bytes: number): string {
  const lines: string[] = [];
  let size = 0;
  const row = (type: string, message: object, toolUseResult?: object): void => {
    const timestamp = new Date(Date.UTC(2026, 11, 1) + lines.length * 1000).toISOString();
    const uuid = `${session}-0000-0000-0000-${String(lines.length).padStart(12, "0")}`;
    const line = JSON.stringify({
      parentUuid: uuid,
      isSidechain: false,
      type,
      message,
      toolUseResult,
      uuid,
      timestamp,
      cwd: "/home/dev/shop",
      sessionId: session,
    });
    size += line.length;
    lines.push(line);
  };
  const usage = {
    input_tokens: 100,
    cache_read_input_tokens: 50_000,
    cache_creation_input_tokens: 900,
    output_tokens: 300,
  };
  const reply = (...blocks: object[]): void => {
    const id = `msg_${session}_${String(lines.length).padStart(16, "0")}`;
    for (const block of blocks) row("assistant", { id, model: "claude-sonnet-5", content: [block], usage });
  };
  const call = (name: string, input: object, content: string, is_error = false): void => {
    const id = `toolu_${lines.length}`;
    reply(
      { type: "thinking", thinking: "The next step. ".repeat(40) },
      { type: "tool_use", id, name, input },
    );
    row(
      "user",
      { content: [{ type: "tool_result", tool_use_id: id, content, is_error }] },
      { stdout: content },
    );
  };

  for (let turn = 0; size < bytes; turn++) {
    row("user", { content: `Fix fault ${turn}.` });
    for (let part = 0; part < 3; part++) {
      const file_path = `/home/dev/shop/src/part${part}.ts`;
      call("Bash", { command: `grep -rn fault${turn} src | head -20` }, source(15));
      call("Read", { file_path }, source(150));
      call("Edit", { file_path, old_string: source(4), new_string: source(6) }, "The file has been updated.");
    }
    call("Bash", { command: "git diff" }, source(60));
    const fails = turn % 5 === 0 || size + 10_000 >= bytes;
    const summary = fails ? "2 failed | 10 passed (12)" : "12 passed (12)";
    call(
      "Bash",
      { command: "npm test" },
      `${fails ? "Exit code 1\n" : ""}${" ✓ src/sum.test.ts\n".repeat(30)}\n      Tests  ${summary}\n`,
      fails,
    );
    reply({ type: "text", text: `${"The sign was wrong in three places. ".repeat(10)}\n\n${lastReport}` });
  }
  return `${lines.join("\n")}\n`;
}
