// Runs the built command once for each { args, env } of a JSON list, so that its code is loaded only once.
// Each run's output ends in a NUL, and its standard output in its exit code before that.
import { once } from "node:events";

process.setMaxListeners(0);
for (const [index, { args, env }] of JSON.parse(`${process.argv[2]}`).entries()) {
  Object.assign(process.env, env);
  process.argv.splice(2, Infinity, ...args);
  await import(`../../apps/cli/dist/crosscheck.mjs?${index}`);
  await once(process, "beforeExit");
  process.stdout.write(`${process.exitCode}\0`);
  process.stderr.write("\0");
  // Node ends after `beforeExit` unless something is waiting.
  await new Promise(setImmediate);
}
process.exitCode = 0;
