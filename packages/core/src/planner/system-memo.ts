import type { Registry } from "../verifiers/verifier";

const mostKept = 32;

/**
 * Keeps the latest results of some work on a system prompt, under a key that holds all that it depends on. One
 * prompt stands before thousands of tasks, and reading it is most of the work of planning each.
 */
export function systemMemo<Result>(): (verifiers: Registry, key: unknown[], work: () => Result) => Result {
  const memos = new WeakMap<Registry, Map<string, Result>>();
  return (verifiers, parts, work) => {
    const memo = memos.get(verifiers) ?? new Map<string, Result>();
    const key = JSON.stringify(parts);
    const result = memo.get(key) ?? work();
    memo.delete(key);
    memos.set(verifiers, memo.set(key, result));
    if (memo.size > mostKept) memo.delete(memo.keys().next().value ?? "");
    return result;
  };
}
