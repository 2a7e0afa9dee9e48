import { type Command, InvalidArgumentError } from "commander";
import { encodingOption } from "../input/encoding-option";

export function addJudgeCommand(program: Command): void {
  program
    .command("judge")
    .description("test a judge")
    .command("audit")
    .description("plant known defects in good drafts and see whether a judge notices; needs no server")
    .requiredOption("--judge <model>", "the judge to audit, such as ollama/gemma3:4b")
    .option("--from <file>", "your own good drafts, as cases with an output (default: 8 samples)")
    .addOption(encodingOption())
    .option("--drafts <n>", "use only the first N good drafts", (text) => {
      if (/^[1-9]\d{0,5}$/.test(text)) return Number(text);
      throw new InvalidArgumentError("Give a whole number from 1 up.");
    })
    .option("--rubric <rubric>", "a rubric file, or a shipped rubric's id (default: by the task's type)")
    .option("--prices <file>", "your own prices, in place of the list prices")
    .option("--project <name>", "with CROSSCHECK_URL, the project to book its calls to")
    .option("--no-record", "send nothing to the server")
    .option("--json", "print only JSON")
    .action(async (options) => (await import("./judge-audit")).judgeAudit(options));
}
