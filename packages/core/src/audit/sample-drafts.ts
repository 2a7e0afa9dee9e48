import type { ContextDocument } from "../case/case";

/** Work that a judge should pass. */
export interface GoodDraft {
  task: string;
  context: ContextDocument[];
  text: string;
}

const sample = (task: string, text: string, context?: string): GoodDraft => ({
  task,
  context: context ? [{ name: "Notes", content: context }] : [],
  text: text.replaceAll("~~~", "```").replaceAll("´", "`"),
});

/** Model-written for this audit. The first ones each take every defect, so that a short audit tries them all. */
export const sampleDrafts: GoodDraft[] = [
  sample(
    "Give 3 ways to make a Bash script safer, then a short script that uses them.",
    `1. **Stop on errors.** ´set -e´ ends the script when a command fails, so later steps never run on bad data.
2. **Refuse unset variables.** ´set -u´ turns a misspelt name into an error instead of an empty string.
3. **Quote expansions.** ´"$1"´ stays one argument even when the path holds spaces.

~~~bash
set -eu
cp -- "$1" "$1.bak"
~~~`,
  ),
  sample(
    "List 3 rules for retrying a failed HTTP request, and show a Python function for the delay.",
    `1. **Retry only passing faults.** A 429 or 503 may clear, while a 400 will fail the same way again.
2. **Double the wait.** Waiting 1, 2, then 4 seconds gives an overloaded server time to recover.
3. **Add jitter.** A random share of the wait keeps 1,000 clients from returning in the same instant.

~~~python
import random

def delay(attempt):
    return random.uniform(0, min(30, 2 ** attempt))
~~~`,
  ),
  sample(
    "From the notes, write a short incident summary for customers: what happened, why, and what changes.",
    `On 4 March, checkout failed for about 18% of customers between 09:12 and 09:47 UTC. No payment was taken twice and no data was lost.

The cause was a TLS certificate that expired on one of our payment gateways. Its renewal job had been failing since 20 February, and nothing alerted us to that. Service returned when we installed a new certificate.

From 11 March we will be alerted 21 days before any certificate expires, and whenever a renewal fails. If your order did not go through, please place it again. We are sorry for the trouble.`,
    "4 March, 09:12-09:47 UTC: checkout errors for about 18% of customers. TLS certificate expired on one payment gateway. Renewal job failing since 20 February, no alert. Fixed with a new certificate. No double charges, no data lost. Failed orders must be placed again. From 11 March: alerts 21 days before expiry and on failed renewals.",
  ),
  sample(
    "What are the best practices for storing passwords? Give 4.",
    `1. **Use a slow hash.** Argon2id with at least 19 MiB of memory makes each guess costly, whereas a graphics card tries billions of SHA-256 guesses a second.
2. **Salt every password.** A random 16-byte salt gives equal passwords different hashes, so precomputed tables are useless.
3. **Store the parameters with the hash.** When you raise the cost, say from 2 passes to 3, old hashes still verify and can be redone at the next sign-in.
4. **Keep passwords out of logs.** Strip the ´password´ field before a request is logged, since a hash protects nothing if the plain text sits beside it.`,
  ),
  sample(
    "Compare SQLite and PostgreSQL for a small web shop, and recommend one.",
    `**Recommendation: PostgreSQL, unless the shop will always run on one machine.**

SQLite is a library that keeps the whole database in one file, so there is no server to install or patch. In WAL mode readers do not block the writer, but only 1 write runs at a time. That is ample for a few orders a second. Its real limit is that every process must be on the same host.

PostgreSQL runs as a server, so 2 or more web servers can share it and be replaced without downtime. Its row locks let checkouts for different products proceed together. The price is upkeep: upgrades, backups, or a monthly fee for a managed service.

Speed is unlikely to decide at this size, though only a load test with your own queries can confirm that. Moving a live shop later is the larger risk, which is why PostgreSQL is the safer start.`,
  ),
  sample(
    "Write a JavaScript function that splits an array into chunks of a given size, and explain how it behaves.",
    `~~~js
function chunk(items, size) {
  if (!Number.isInteger(size) || size < 1) throw new RangeError("size must be a positive integer");
  const chunks = [];
  for (let start = 0; start < items.length; start += size) chunks.push(items.slice(start, start + size));
  return chunks;
}
~~~

The loop advances by ´size´ and copies one slice at each step, so it takes linear time and leaves the input unchanged. Because ´slice´ stops at the end of the array, the last chunk may be shorter: ´chunk([1, 2, 3], 2)´ gives ´[[1, 2], [3]]´. An empty array gives ´[]´. A size of 0 would never end the loop, which is why it is refused.`,
  ),
  sample(
    "Give 5 tips for baking a better loaf of bread at home, each with its reason.",
    `1. **Weigh the flour.** A cup can hold anything from 120 to 150 g, which is enough to turn a soft dough stiff.
2. **Salt at 2% of the flour.** 10 g for 500 g of flour seasons the loaf and tightens the gluten.
3. **Let it rise cold.** 12 hours in the fridge slows the yeast while flavour keeps developing.
4. **Trap the steam.** A lidded pot for the first 20 minutes keeps the crust soft, so the loaf can expand fully.
5. **Wait before slicing.** The crumb needs about 1 hour to set, and is gummy if you cut it hot.`,
  ),
  sample(
    "Explain compound interest to a teenager, with a worked example.",
    `Compound interest means that your interest earns interest of its own.

Say you put $1,000 in an account that pays 10% a year. After year 1 you have $1,100. In year 2 the 10% is paid on that larger sum, so you earn $110 and have $1,210. In year 3 you earn $121 and have $1,331.

Each year's gain is bigger than the last because the pile it grows from is bigger. After 30 years you would have about $17,449, against $4,000 if interest were paid only on what you first put in. Debt grows the same way, so start saving early and pay off cards quickly.`,
  ),
];
