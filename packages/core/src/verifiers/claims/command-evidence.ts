import { type Ruling, ruling } from "../agent-claims/agent-claim";
import { commandId } from "../command/command-id";
import type { Evidence } from "../verifier";

/** The words by which a command shows what it checks. */
const names = {
  tests: /test|spec\b|mocha|jest/i,
  build: /build|compile/i,
  lint: /lint|ruff|clippy|biome|flake8|rubocop/i,
  types: /\btsc\b|type-?check|mypy|pyright/i,
};

/**
 * What the user's own command makes of a claim that a check passes. It stands for the tests, and for any other
 * check unless it names only different ones. Null where it has nothing to say.
 */
export function commandEvidence(
  claimed: string,
  { earlier, checks }: Pick<Evidence, "earlier" | "checks">,
): (Ruling & { check: number }) | null {
  const commands = earlier.filter(({ verifier }) => verifier === commandId);
  const command =
    commands.find(({ status }) => status === "failed") ??
    commands.find(({ status }) => status !== "passed") ??
    commands[0];
  if (command?.status !== "passed" && command?.status !== "failed") return null;
  const { status, check, measured } = command;
  const named = Object.entries(names).filter(([, name]) => name.test(checks[check]?.asked ?? ""));
  if (claimed !== "tests" && named.length > 0 && !named.some(([kind]) => kind === claimed)) return null;
  const evidence = `The command ${status}${measured ? ` with ${measured}` : ""}.`;
  return { ...ruling(status === "passed" ? "backed" : "contradicted", evidence), check };
}
