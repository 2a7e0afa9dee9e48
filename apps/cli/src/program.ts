import { Command, Option } from "commander";
import { version } from "../../../package.json";
import { addAgentCommands } from "./agents/agents-command";
import { addDoctorCommand } from "./commands/doctor-command";
import { addJudgeCommand } from "./commands/judge-command";
import { addSuiteCommand } from "./commands/suite-command";
import { encodingOption } from "./input/encoding-option";
import {
  repeatable,
  verifierOption,
  wholeNumber,
  withLocalOptions,
  withProducingOptions,
} from "./local/local-options";

function concurrency(): Option {
  return new Option("--concurrency <n>", "the most calls in flight per provider")
    .default(4)
    .argParser(wholeNumber(1, 999));
}

const context = ["--context <file>", "a context document; may be repeated", repeatable] as const;

/** Each command's code is loaded only when it runs. */
export function createProgram(): Command {
  const program = new Command("crosscheck")
    .description("Runs tasks on language models and verifies their work from the outside.")
    .version(version)
    .exitOverride()
    .addHelpText(
      "after",
      "\nExit codes: 0 all passed, 1 something failed, 2 wrong usage or unreadable input,\n3 nothing failed but something is inconclusive or unchecked.",
    );

  const run = program
    .command("run")
    .description("produce, verify, judge and revise one task; needs no server")
    .argument("<task>", "what to do, in plain words")
    .requiredOption(
      "--producer <model>",
      "the model that does the task, such as ollama/qwen3:8b, or target/NAME",
    )
    .option("--workspace <dir>", "where files are written (default: ./crosscheck-out/<id>)")
    .option(...context)
    .addOption(encodingOption());
  withLocalOptions(withProducingOptions(run)).action(async (task, options) =>
    (await import("./commands/run")).run(task, options),
  );

  const verify = program
    .command("verify")
    .description("verify outputs that were made elsewhere; needs no server")
    .argument("<file>", "cases in any import format, a coding agent's log, or - for standard input")
    .option("--task <task>", "read the file as one plain answer to this task")
    .option("--workspace <dir>", "where to look for files (default: the real disk, as a shell would)")
    .option(
      "--since <time>",
      "files changed before this do not count: 10m, 2h or 2026-03-01T09:00Z (default: a day before the answer)",
    )
    .option("--producer <model>", "the model that made the outputs; it is not called")
    .option(...context)
    .addOption(encodingOption());
  withLocalOptions(verify).action(async (file, options) =>
    (await import("./commands/verify")).verify(file, options),
  );

  addSuiteCommand(program);
  addAgentCommands(program);

  program
    .command("serve")
    .description("start the dashboard, the API and a worker")
    .addOption(concurrency())
    .addOption(verifierOption())
    .option("--setup-models", "first install Ollama if need be, and a starter producer and judge")
    .option("--no-worker", "leave runs to `worker` processes on the same PostgreSQL")
    .addOption(new Option("--dev").hideHelp())
    .action(async (options) => (await import("./commands/serve")).serve(options));

  program
    .command("worker")
    .description("start a worker alone")
    .addOption(concurrency())
    .addOption(verifierOption())
    .action(async (options) => (await import("./commands/worker")).worker(options));

  program
    .command("init")
    .description("create the first admin without a browser, and print an API key")
    .requiredOption("--email <email>", "the admin's email address")
    .requiredOption("--password-stdin", "read the password from standard input")
    .option("--json", "print only JSON")
    .action(async (options) => (await import("./commands/init")).init(options));

  program
    .command("recover")
    .description("let a locked-out person in again, by a link or a new password")
    .requiredOption("--email <email>", "their email address")
    .option("--password-stdin", "set the password from standard input instead of printing a link")
    .action(async (options) => (await import("./commands/recover")).recover(options));

  program
    .command("backup")
    .description("write everything in the database to one file; works while the server runs")
    .argument("<file>", "a new file, such as crosscheck.jsonl.gz")
    .action(async (file) => (await import("./commands/backup")).backup(file));

  program
    .command("restore")
    .description("fill an empty database, embedded or PostgreSQL, from a backup")
    .argument("<file>", "what `backup` wrote")
    .action(async (file) => (await import("./commands/backup")).restore(file));

  program
    .command("prune")
    .description("remove the text of old drafts for good; verdicts, reviews and the ledger stay")
    .requiredOption("--older-than <age>", "of runs that ended longer ago than this, in days: 90d")
    .option("--dry-run", "only say what would go")
    .option("--json", "print only JSON")
    .action(async (options) => (await import("./commands/prune")).prune(options));

  addJudgeCommand(program);
  addDoctorCommand(program);
  return program;
}
