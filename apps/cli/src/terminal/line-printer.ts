/** Prints lines in batches, since a write for each takes as long as a simple check. */
export function linePrinter(): {
  print(line: string): void;
  flush(): void;
  yieldToEventLoop(): Promise<void>;
} {
  let waiting = "";
  let since = 0;
  const flush = (): void => {
    if (waiting !== "") process.stdout.write(waiting);
    waiting = "";
  };
  return {
    flush,
    print(line) {
      // Lines go out as soon as the process waits for anything, such as a judge.
      if (waiting === "") {
        setImmediate(flush);
        since = Date.now();
      }
      waiting += `${line}\n`;
    },
    /** Checks alone never wait, so without this neither the lines nor a Ctrl-C would get their turn. */
    async yieldToEventLoop() {
      if (Date.now() - since > 50) await new Promise((resume) => setImmediate(resume));
    },
  };
}
