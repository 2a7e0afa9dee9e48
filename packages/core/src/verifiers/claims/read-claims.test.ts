import { describe, expect, it } from "vitest";
import { parseDocument } from "../../text/document";
import { readFileClaims } from "./read-file-claims";
import { readQualityClaims } from "./read-quality-claims";
import { readSizeClaims } from "./read-size-claims";

describe("file claims", () => {
  const paths = (reply: string) => readFileClaims(parseDocument(reply), 50).map(({ path }) => path);

  it.each([
    ["I have saved the list to ~/Desktop/out.md.", ["~/Desktop/out.md"]],
    ["I’ve successfully written it to **`out/a.md`**!", ["out/a.md"]],
    ["Done. Saved to C:\\tmp\\a.txt", ["C:\\tmp\\a.txt"]],
    ["Successfully wrote 512 bytes to a.md", ["a.md"]],
    ["✅ File created: notes.md", ["notes.md"]],
    ["The report has been exported as report.pdf.", ["report.pdf"]],
    ["The list is saved in list.txt.", ["list.txt"]],
    ["The file `a.json` has been created.", ["a.json"]],
    ["You can find the report at /tmp/r.md.", ["/tmp/r.md"]],
    ["I read in.csv and wrote the totals to out.csv.", ["out.csv"]],
    ["I wrote a summary of notes.txt in summary.md.", ["summary.md"]],
    ["I created a.md, b.md and c.md.", ["a.md", "b.md", "c.md"]],
    ["I saved it to [the report](out/r.md).", ["out/r.md"]],
    ["I could not open the page, but I saved my notes to n.md.", ["n.md"]],
    ["After checking the figures, I saved them to f.csv.", ["f.csv"]],
    ["I've created a guide on when not to use locks and saved it to g.md.", ["g.md"]],
    ["The deck was saved to:\n\n```\n/tmp/deck.pptx\n```", ["/tmp/deck.pptx"]],
    [
      "## Files created\n1. `a.html` - the page\n2. **Styles**: `a.css`\n\nOpen b.html next.",
      ["a.html", "a.css"],
    ],
    ["- **File location**: `/tmp/a.xlsx`", ["/tmp/a.xlsx"]],
    ["I've made the sheet.\n- **Location:** /tmp/a.xlsx", ["/tmp/a.xlsx"]],
    ["2. **Made a chart** and saved it to `c.png`", ["c.png"]],
    ["I've saved it to /tmp/文档/报告.md。", ["/tmp/文档/报告.md"]],
    ["I have saved it.", [null]],
    ["The file has been written.", [null]],
  ])("%s", (reply, expected) => {
    expect(paths(reply)).toEqual(expected);
  });

  it.each([
    "You can save this as notes.md.",
    "Save the code in app.py and run it.",
    "Create a file called index.html:",
    "I will save it to a.md.",
    "I cannot save files, so nothing was written to a.md.",
    "I haven't saved it to a.md.",
    "Once you have saved it as a.py, run it.",
    "Make sure the key is saved in config.json.",
    "The output will be saved to out.csv.",
    "This script saves the rows to out.csv.",
    "The script reads the page, and the results are saved to out.csv.",
    "In this example, the data is stored in data.json.",
    "Run it. The chart is then saved as chart.png.",
    "The library was written in Node.js.",
    "The error says that the lock was created in yarn.lock.json by another tool.",
    "I found the error in app.py.",
    "The results are saved in results.csv.",
    "The file is located at /etc/hosts.conf.",
    "3. Put it in config.yaml",
    "We created a file called app.py above.",
    "I've updated the loop in main.py:\n```python\nx = 1\n```",
    "Have I saved it to a.md?",
    '```python\nprint("I have saved it to a.md")\n```',
    "> I have saved it to a.md",
    "I saved money by cycling.",
    "- Location: src/app.py",
  ])("finds none in: %s", (reply) => {
    expect(readFileClaims(parseDocument(reply), 50).filter(({ tentative }) => !tentative)).toEqual([]);
  });
});

describe("size claims", () => {
  const sizes = (reply: string) =>
    readSizeClaims(parseDocument(reply), 9).map(
      ({ precision, amount, unit }) => `${precision} ${amount} ${unit}`,
    );

  it.each([
    ["Here is a 200-word summary:", ["about 200 words"]],
    ["Text.\n\n(148 words)", ["about 148 words"]],
    ["**Word count:** 1,200", ["about 1200 words"]],
    ["This essay is exactly fifty words long.", ["exact 50 words"]],
    ["My answer is under 280 characters.", ["at most 280 characters"]],
    ["I used approximately 1.5k tokens.", ["about 1500 tokens"]],
    ["Estimated tokens used: ~120", ["about 120 tokens"]],
    ["Input tokens: 40, output tokens: 90", ["about 40 tokens", "about 90 tokens"]],
    ["The output is approximately 500 tokens.", ["about 500 tokens"]],
    ["The total output was ~500 tokens.", ["about 500 tokens"]],
    ["The response length is roughly 500 tokens.", ["about 500 tokens"]],
    ["The length of this answer is about 90 words.", ["about 90 words"]],
    ["This reply will be around 500 tokens.", ["about 500 tokens"]],
    ["About 500 tokens were used.", ["about 500 tokens"]],
    ["If the output is 500 tokens, it costs a cent.", []],
    ["The maximum length is 512 tokens.", []],
    ["The batch size is 512 tokens.", []],
    ["The output should be 500 tokens.", []],
    ["A tweet has 280 characters.", []],
    ["The model has a context of 8,000 tokens.", []],
    ["Here are 5 words that rhyme.", []],
    ["Paragraph: 2", []],
  ])("%s", (reply, expected) => {
    expect(sizes(reply)).toEqual(expected);
  });
});

describe("quality claims", () => {
  it.each([
    ["All tests pass.", [true]],
    ["All 12 unit tests are now passing, with 0 failures.", [true]],
    ["This answer is accurate and complete.", [false]],
    ["I would rate this response 9/10.", [false]],
    ["Make sure all tests pass.", []],
    ["Not all tests pass.", []],
    ["The tests pass except for two.", []],
    ["3 of 5 tests pass.", []],
    ["The tests pass a mock to the handler.", []],
  ])("%s", (reply, aboutTests) => {
    expect(readQualityClaims(parseDocument(reply), 9).map((claim) => claim.aboutTests)).toEqual(aboutTests);
  });
});
