import { describe, expect, it } from "vitest";
import { readTaskText } from "../../wording/task-text";
import { describeCount, itemCountOptions } from "./options";
import { readCounts } from "./read-counts";

const read = (task: string) => readCounts(readTaskText(task));
const asked = (task: string) =>
  read(task)
    .map(({ options }) => describeCount(options))
    .join(" + ");

describe("reading counts from a task", () => {
  it.each([
    ["List the top 5 context engineering techniques and save them to ~/Desktop/output.md", "5 items"],
    ["Top 10 hiking trails in Peru", "10 items"],
    ["10 names for a bakery", "10 items"],
    ["Give me a dozen uses for vinegar.", "12 items"],
    ["Suggest half a dozen board games.", "6 items"],
    ["List twenty-five rivers.", "25 items"],
    ["Provide five (5) reasons to cycle.", "5 items"],
    ["Name at least three moons of Saturn.", "at least 3 items"],
    ["Name 3 or more moons.", "at least 3 items"],
    ["Give 10+ prompts for a diary.", "at least 10 items"],
    ["List more than 4 metals.", "at least 5 items"],
    ["Suggest 3-5 titles.", "3 to 5 items"],
    ["Suggest three to five titles.", "3 to 5 items"],
    ["Suggest two or three titles.", "2 to 3 items"],
    ["Give between 4 and 6 examples.", "4 to 6 items"],
    ["Pick up to five herbs.", "1 to 5 items"],
    ["List 5 herbs at most.", "1 to 5 items"],
    ["Do not give more than 5 options.", "1 to 5 items"],
    ["List about 10 herbs.", "8 to 12 items"],
    ["What are the seven wonders of the ancient world?", "7 items"],
    ["What are five things to pack for Iceland?", "5 items"],
    ["Who were the first three emperors of Rome?", "3 items"],
    ["Could you recommend me 4 short, funny novels?", "4 items"],
    ["hi, can u pls give me like 8 gift ideas", "8 items"],
    ["I need 6 slogans for a gym.", "6 items"],
    ["I'd like you to brainstorm 7 blog topics.", "7 items"],
    ["I have a cold. What are 3 home remedies?", "3 items"],
    ["I have a small garden and need 4 shade plants.", "4 items"],
    ["Make a list of 12 vegetables.", "12 items"],
    ["Make a top 10 list of sitcoms.", "10 items"],
    ["Create a bulleted list of the 5 largest lakes.", "5 items"],
    ["List 5 of the best jazz albums.", "5 items"],
    ["Give an example of three renewable fuels.", "3 items"],
    ["Identify and briefly explain four causes of inflation.", "4 items"],
    ["Given a topic, write 3 multiple-choice questions.", "3 items"],
    ["Based on the notes below suggest 3 next actions.", "3 items"],
    ["Act as a chef and invent 2 desserts.", "2 items"],
    ["Rewrite this slogan in 3 different ways.", "3 items"],
    ["Write two jokes about owls.", "2 items"],
    ["Write 3 haiku about rain.", "3 items"],
    ["Write 4 cover letters for a baker.", "4 items"],
    ["Write 5 subject lines for a newsletter.", "5 items"],
    ["Give me 5 one-line jokes.", "5 items"],
    ["Suggest three 10-minute workouts.", "3 items"],
    ["Suggest 3 day trips from Lisbon.", "3 items"],
    ["List 5 time management techniques.", "5 items"],
    ["List 5 words that rhyme with cat.", "5 items"],
    ["Give me 10 Spanish words for travellers.", "10 items"],
    ["List 4 parts of a flower.", "4 items"],
    ["Name 5 characters from Hamlet.", "5 items"],
    ["Which planets have rings? Name three.", "3 items"],
    ["Create a quiz with 10 questions on tides.", "10 items"],
    ["Write a 10-question quiz on tides.", "10 items"],
    ["Explain how to knit in 5 steps.", "5 items"],
    ["Write an essay on tides. Include at least 2 examples.", "at least 2 items"],
    ["Return a JSON array of 4 users.", "4 items"],
    ["Give 3 pros and 2 cons of remote work.", "3 items + 2 items"],
    ["As a nurse list 5 symptoms of flu.", "5 items"],
    ["Assume you are a doctor and give 3 tips.", "3 items"],
    ["Create a playlist of 10 songs.", "10 items"],
    ["Suggest some names (at least 5).", "at least 5 items"],
    ["Break it down into 4 steps.", "4 items"],
    ["Name 3 months with 30 days.", "3 items"],
    ["Give me 5 example sentences.", "5 items"],
    ["I want to create an app that tracks sleep. List 5 features.", "5 items"],
    ["Make it 8 lines long.", "8 lines"],
    ["Tell me about 3 famous painters.", "3 items"],
    ["Give my students 3 exercises.", "3 items"],
    ["Generate a list that contains 5 (five) fruits.", "5 items"],
    ["Paraphrase it in two different ways.", "2 items"],
    ["Write 5 question about tides", "5 items"],
    ["Write a poem about rain (12 lines)", "12 lines"],
    ["Can I have 5 ideas?", "5 items"],
    ["List 3 fruits. Then name 4 nuts.", "3 items + 4 items"],
    ["Summarise the report in 3 bullet points.", "3 bullets"],
    ["Summarise the report (5 bullets max).", "1 to 5 bullets"],
    ["Use under 90 words and exactly one bullet point.", "1 bullet"],
    ["Write a 12-line poem.", "12 lines"],
    ["Write a poem of four stanzas.", "4 stanzas"],
    ["Write a poem with 3 stanzas of 4 lines each.", "3 stanzas + 4 lines per stanza"],
    ["The report must have 3 sections.", "3 sections"],
    ["Make a table with 6 rows and 3 columns.", "6 rows + 3 columns"],
  ])("%s -> %s", (task, expected) => {
    expect(asked(task)).toBe(expected);
  });

  it.each([
    "Explain Python 3 decorators.",
    "List Windows 11 features.",
    "Plan a 5 day trip to Oslo.",
    "Write 200 words on tides.",
    "Give me 300 words about tides.",
    "Write 3 paragraphs on tides.",
    "Suggest 10 minute workouts.",
    "Recommend 5 star hotels in Rome.",
    "List 2024 fashion trends.",
    "Give me 3D printing tips.",
    "Suggest gifts under 50 dollars.",
    "Suggest gifts for 2 kids.",
    "Give me a recipe with 3 eggs.",
    "Give me a recipe for 4 people.",
    "Compare the two approaches.",
    "Rank these 4 ideas.",
    "Compare two methods of boiling rice.",
    "Choose between 2 options: tea or coffee.",
    "I want 2 monitors to show the same screen.",
    "Our plants generate 20 reports. Explain why.",
    "Divide 12 apples into 3 parts.",
    "Create a div with 3 columns in CSS.",
    "Explain the difference between two vectors.",
    "Summarise these 3 articles.",
    "Describe the two images above.",
    "I have a table with 500 rows. How do I index it?",
    "My essay has 3 sections. Is that enough?",
    "Write a function that returns the top 5 results.",
    "Write a Python script to list 10 files.",
    "Write a program that reads a file. Output 3 lines.",
    "In Python, generate 100 random numbers.",
    "Select the top 3 customers using SQL.",
    "How do I select 5 rows in pandas?",
    "Find two numbers whose sum is 10.",
    "Pick 2 cards from a deck. What is the probability of a pair?",
    "Ann has 3 apples and 2 pears. How many fruits has she?",
    "What is 5 apples plus 3 apples?",
    "Give 5 tips for every traveller.",
    "List the top 10 countries by GDP per capita.",
    "Write a function that prints 3 lines for each file.",
    "I keep cats and dogs. Give 3 tips for each pet.",
    "Give 3 tips for each of these.",
    "Summarise it. One example bullet:\n- Sales rose",
    "Two sample questions:\n- Why?\n- How?",
    "Here are 2 bullet points. Improve them.",
    "Highlight at least 2 sections with markdown.",
    "Include at least 3 placeholders.",
    "Use the word tea at least 3 times.",
    "Separate the parts with 6 asterisks.",
    "Separate paragraphs with two new lines.",
    "Write it in under 20 lines of code.",
    "Explain the three body problem.",
    "Explain two factor authentication.",
    "Describe 4 stroke engines.",
    'Write a title like "List 7 ways to sleep".',
    "Translate to French: Name three animals.",
    "Fix the grammar.\n\n> Give me 5 reason",
    "Is this prompt clear?\n```\nList 5 fruits\n```",
  ])("finds none in: %s", (task) => {
    expect(asked(task)).toBe("");
  });

  it.each([
    ["Give ", "3 examples", " for each tense.", "3 examples per tense"],
    ["Give ", "two examples per category", ".", "2 examples per category"],
    ["", "For each section, list 2 museums", ".", "2 museums per section"],
    ["", "For each of Rome and Paris give three tips", ".", "3 tips for each of Rome and Paris"],
    [
      "Give ",
      "3 tips for each of Paris and New York",
      " this summer.",
      "3 tips for each of Paris and New York",
    ],
    ["Give ", "3 tips each for cats and dogs", ".", "3 tips for each of cats and dogs"],
    ["Give ", "3 tips for each of these cities: Oslo, Rome", ".", "3 tips for each of Oslo and Rome"],
    ["We see Oslo and Rome. Give ", "3 tips for each city", ".", "3 tips for each of Oslo and Rome"],
    ["Name ", "2 fruits for each of the four seasons", ".", "2 fruits per season, in 4 groups"],
    ["List ", "2 sights for each of these cities", ":\n- Oslo\n- Rome", "2 sights per city, in 2 groups"],
    ["Plan a 3-day trip. Suggest ", "2 activities per day", ".", "2 activities per day, in 3 groups"],
    ["", "Each section should have 3 bullet points", ".", "3 bullets per section"],
    ["Write 4 stanzas, ", "each with 4 lines", ".", "4 lines per stanza"],
    ["List ", "5 fruits", " with a description of each.", "5 items"],
    ["Write a list of ", "50 words", ".", "50 items"],
  ])("reads %j%j%j as %s", (before, words, after, expected) => {
    const task = before + words + after;
    const demand = read(task).at(-1);
    expect(demand && [describeCount(demand.options), task.slice(...demand.range)]).toEqual([expected, words]);
  });

  it("points at the words that make the demand", () => {
    const task = "Please name at least three Baltic ports, briefly.";
    expect(read(task).map(({ range }) => task.slice(...range))).toEqual(["at least three Baltic ports"]);
  });

  it.each(['List 5 ""', `List 5 ${"İ".repeat(39)}ts`])(
    "leaves out a noun that the options refuse: %s",
    (task) => {
      expect(read(task).map(({ options }) => options)).toEqual([{ min: 5, max: 5, unit: "items" }]);
    },
  );

  it("keeps the noun and the separator, in options that parse to themselves", () => {
    const [demand] = read("Write two toasts. Separate them with ******.");
    expect(demand?.options).toEqual({ min: 2, max: 2, unit: "items", noun: "toasts", separator: "******" });
    expect(itemCountOptions.parse(demand?.options)).toEqual(demand?.options);
  });
});
