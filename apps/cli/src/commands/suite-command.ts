import { type Command, InvalidArgumentError } from "commander";
import { encodingOption } from "../input/encoding-option";
import { repeatable, wholeNumber, withLocalOptions, withProducingOptions } from "../local/local-options";

export function addSuiteCommand(program: Command): void {
  const run = program
    .command("suite")
    .description("work with a set of cases")
    .command("run")
    .description("run every case of a suite and report the pass rate; needs no server")
    .argument(
      "<file>",
      "a suite, a promptfoo configuration, cases in any import format, or - for standard input",
    )
    .option(
      "--producer <model>",
      "a model or target/NAME; may be repeated (default: the suite's targets)",
      repeatable,
    )
    .option("--variant <id>", "run only this variant of the suite; may be repeated", repeatable)
    .option("--repeats <n>", "how often each producer does each case (default: 1)", wholeNumber(1, 100))
    .option("--concurrency <n>", "the most calls at a time (default: 4)", wholeNumber(1, 999))
    .option("--workspace <dir>", "keep the files of each run in a folder under this one")
    .addOption(encodingOption());
  withLocalOptions(withProducingOptions(run))
    .optionsGroup("Gates and reports:")
    .option(
      "--min-pass-rate <rate>",
      "succeed when each variant on each producer reaches this, such as 0.9 or 90%",
      share,
    )
    .option("--all-repeats", "toward that rate, count a case only if every repeat of it passes")
    .option(
      "--baseline <report>",
      "fail when clearly worse than this JSON report, or this batch on the server",
    )
    .option("--junit <file>", "write a JUnit report")
    .option("--markdown <file>", "write a Markdown report")
    .option("--json-report <file>", "write a JSON report, which can be a later baseline")
    .action(async (file, options) => (await import("./suite-run")).suiteRun(file, options));
}

/** A number above 1 can only be a percentage. */
function share(text: string): number {
  const [, digits, percent] = /^(\d+\.?\d*|\.\d+) ?(%)?$/.exec(text.trim()) ?? [];
  const value = Number(digits) / (percent || Number(digits) > 1 ? 100 : 1);
  if (value <= 1) return value;
  throw new InvalidArgumentError("Give a share from 0 to 1, or a percentage such as 90%.");
}
