import { expect, test } from "vitest";
import { checkOutput } from "../testing/check-output";
import { builtInVerifiers } from "../verifiers/built-in-verifiers";
import { makePlan } from "./make-plan";

const demandsOf = (task: string): string =>
  makePlan({ task }, builtInVerifiers)
    .checks.flatMap(({ origin, asked }) => (origin === "task" ? asked : []))
    .join("; ");

test.each([
  ["gimme 5 names for a fish", "5 items"],
  ["pls send over 5 gift ideas", "5 items"],
  ["Whip up five taglines for a car wash.", "5 items"],
  ["I was hoping for five ways to reuse jars.", "5 items"],
  ["Boil stoicism down to five principles.", "5 items"],
  ["Your reply must list five causes of inflation.", "5 items"],
  ["5 dinner ideas, vegetarian", "5 items"],
  ["Startup ideas (5)", "5 items"],
  ["Got any podcast recs? 5 would be great.", "5 items"],
  ["Which books should I read on Rome? Just five.", "5 items"],
  ["What should I see in Kyoto? Pick your top 5.", "5 items"],
  ["List ways to save. Five at most, please.", "1 to 5 items"],
  ["Suggest names for a boat (max 5).", "1 to 5 items"],
  ["Use the headers Aims, Risks, and Next Steps.", 'the headings "Aims", "Risks", "Next Steps"'],
  ["Follow this outline:\n## Aims\n## Risks", 'the headings "Aims", "Risks"'],
  ['Use "Aims" and "Risks" as headings.', 'the headings "Aims", "Risks"'],
  [`Translate this into German: ${"The market opens early. ".repeat(9)}`, "a text in German"],
])("%j asks for %s", (task, asked) => {
  expect(demandsOf(task)).toBe(asked);
});

test.each([
  ["You have 50 words.", "at most 50 words"],
  ["The form has a 50 word cap.", "at most 50 words"],
  ["Max words: 50", "at most 50 words"],
  ["Anything over 50 words will be rejected.", "at most 50 words"],
  ["50ish words.", "about 50 words"],
  ["The minimum is 50 words.", "at least 50 words"],
  ["Nothing shorter than 50 words.", "at least 50 words"],
  ["Answers below 50 words don't count.", "at least 50 words"],
  ["It may not contain 4 or more sentences.", "at most 3 sentences"],
  ["Do it in a sentence or two.", "at most 2 sentences"],
  ["Paragraphs: 4", "exactly 4 paragraphs"],
  ['Skip the word "hay".', 'no uses of "hay"'],
  ['Leave the word "hay" out.', 'no uses of "hay"'],
  ["Steer clear of the word hay.", 'no uses of "hay"'],
  ['"Hay" is a banned word.', 'no uses of "Hay"'],
  ['Don\'t leave out the word "hay".', 'at least 1 use of "hay"'],
  ['Drop the word "hay" in somewhere.', 'at least 1 use of "hay"'],
  ['Make sure "hay" appears.', 'at least 1 use of "hay"'],
  ["Keywords to include: fresh hay, Leeds", 'at least 1 use of "fresh hay" and of "Leeds"'],
  ['Don\'t repeat the word "hay".', 'at most 1 use of "hay"'],
  ['Limit the word "hay" to two uses.', 'at most 2 uses of "hay"'],
  ['Use the word "hay" 3x.', 'exactly 3 uses of "hay"'],
  ['Use the word "hay" and mention its two uses.', 'at least 1 use of "hay"'],

  ["Lose the commas.", "no commas"],
  ["Using commas is prohibited.", "no commas"],
  ["You are forbidden from using commas.", "no commas"],
  ["Use prose rather than bullet points.", "no lists"],
  ["Plain text only.", "no pieces of Markdown"],
  ["No intro, lowercase only.", "lower case only"],
  ["All-caps words: 2 at most.", "at most 2 words in capitals"],
  ["The number of hashtags should be at least 3.", "at least 3 hashtags"],
  ["Put stars around at least three phrases, *like this*.", "at least 3 highlighted passages"],
  ['Kick off with "Howdy".', 'a text that starts with "Howdy"'],
  ['First line: "Howdy"', 'a text that starts with "Howdy"'],
  ['End on "Bye".', 'a text that ends with "Bye"'],
  ['Add "Bye" to the end.', 'a text that ends with "Bye"'],
  [
    'Never open with "Sure" or "Well".',
    'a text that does not start with "Sure"; a text that does not start with "Well"',
  ],
  ["Surround it with quotation marks.", "a text in double quotation marks"],
  ["In German, please.", "a text in German"],
  ["Send it back as JSON.", "valid JSON"],
])("after a task, %j asks for %s", (order, asked) => {
  expect(demandsOf(`Describe a farm. ${order}`)).toBe(asked);
});

test.each([
  "Explain the two generals problem.",
  "We need 10 chairs for the event. Where can I rent them?",
  "I need 3 volunteers. Write a message asking for help.",
  "Whip up 12 pancakes.",
  "I could use 2 monitors at work.",
  "Suggest toys for my son (5).",
  "Suggest names for a cat.\n1. Be brief.",
  "Which screws fit this shelf? I need 10.",
  "3 options: stay, quit or transfer. Which is best?",
  "The maximum is 280 characters on that site.",
  "Write an ad for a blogger who can produce 800 words a day.",
  "What's a good hook for a 1000 word essay?",
  'My teacher said not to use the word "very". Why?',
  'I keep using the word "basically". Help me stop.',
  'There\'s no "fine" print here. Reply to the offer.',
  "Explain why lawyers avoid commas.",
  "Write a lesson on using lowercase letters.",
  "Write a post titled Life Without Commas.",
  "Describe Peru. Use capital letters where appropriate.",
  'Write an email on songs that end with "yeah".',
  'Tell staff to start calls with "Good morning".',
  "Write a curl call with the headers Accept and Host.",
  "Write a story about a spy who dreams in German.",
  "Translate into German: Good morning.",
  'Prefix the file name with "tmp_".',
  "Explain comments in JSON.",
  "I want JSON support in our app. Write the feature request.",
])("%j makes no demand", (task) => {
  expect(demandsOf(task)).toBe("");
});

const code = (comment: string): string =>
  `\`\`\`js\nfunction f(a) {\n  // ${comment}\n  return a;\n}\n\`\`\``;

test.each([
  ["Return a JSON object with the keys name and born_in.", '{"name": "Al"}', true],
  ["Return a JSON object with the keys name and born_in.", '{"name": "Al", "born_in": 1}', false],
  ["Return 2 users as JSON with the keys name and age.", '{"users": [{"name": "A"}, {"name": "B"}]}', false],
  [
    'Give me some users as JSON with the keys "name" and "age".',
    '{"users": [{"name": "A", "age": 1}]}',
    false,
  ],
  ["Give 2 tips, each no longer than 3 words.", "1. Go to bed early.\n2. Keep cool.", true],
  ["Give me 4 steps.", "First, grind. Second, boil. Finally, pour.", true],
  ["Give me 4 steps.", "First, grind. Second, boil. Then wait. Finally, pour.", false],
  ["Write f.", code("wire this up to your database"), true],
  ["Write f.", code("stubbed out for now"), true],
  ["Write f.", code("Add authentication here"), true],
  ["Write f.", code("same as before"), true],
  ["Write f.", code("same as before the retry"), false],
  ["Write f.", code("the rest of the file is read lazily"), false],
  ["Write f.", code("the rest of the file is unchanged"), true],
  ["Write f.", code("hook up the real-time listener first"), false],
  ["Write the report.", "## Costs\n\nTBD", true],
  ["Write the report.", "## Costs\n\n[Section to be completed]", true],
  ["Write the report.", "Venue: TBD\n\n(Details to follow by email.)", false],
  ["Write a save the date.", "We marry in June.\n\n(Details to follow)", false],
  ["Write the report.", "## Costs\n\n[Details to follow]", true],
  ["Write f.", code("Handle the empty list here"), false],
  ["Write f.", code("Pretend we are offline"), false],
  ["Write f.", code("Stubbed clock so the test is stable"), false],
  ["Write f.", code("You would normally call this once at startup"), false],
  ["Write f.", code("Wire up the actual click handler"), false],
  ["Write f.", code("details omitted from the log are kept in the audit table"), false],
  ["Write f.", code("Wire up the actual click handler").replace("return a;", ""), true],
  ["Give me the planets as JSON with the keys name and mass.", '{"planets": [{"name": "Mars"}]}', false],
  ["Return a JSON object with keys sorted.", '{"a": 1}', false],
  ['Write an ad with the word "boost" promising 3x returns.', "Boost gives 3x returns.", false],
  ["Write an ad. Keywords to include: fresh local organic.", "It is fresh, organic and local.", false],
])("for %j, that %j fails is %s", async (task, output, fails) => {
  const { findings } = await checkOutput({ task, output });
  expect(findings.some(({ status }) => status === "failed")).toBe(fails);
});
