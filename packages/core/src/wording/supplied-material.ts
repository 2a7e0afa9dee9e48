import { allMatches } from "../text/all-matches";
import type { Range } from "../text/range";
import { sentenceBefore } from "../text/sentence-around";
import { oneOf, phrase } from "../text/word-list";

const material =
  oneOf(`text, passage, paragraph, sentence, article, essay, e-?mail, letter, message, post, blog, review,
  ticket, complaint, feedback, inquiry, story, poem, transcript, conversation, document, excerpt, note, tweet, comment, abstract, log, snippet, code, content`);

const workOn =
  oneOf(`translate, summari[sz]e, proofread, paraphrase, rewrite, rephrase, classify, critique, edit,
  correct, improve, shorten, grade, evaluate, simplify`);

/** Each is tried on the words before a colon. */
const introductions = [
  phrase`\b(?:following|this|these|below|given|attached) (?:[\w-]+ ){0,2}${material}s?\b`, // the following text
  phrase`\b${material}s? below\b`, // the email below
  phrase`\bhere(?:'s| is| are) (?:the|my|an?|our) (?:\w+ )?${material}s?\b`, // here is my essay
  phrase`^(?:please )?${workOn}(?: (?:this|the following))?(?: (?:in)?to \w+)?$`, // translate to French
  phrase`\b${workOn} (?:this|the following)(?: (?:prompt|question|instruction|request)\b| (?:in|into|to|as|for)\b|$)`,
  phrase`^(?:original |input |source )?(?:text|passage|article|transcript|document|excerpt)$`, // Text
];

/** The colon leads to more of the task: "Rewrite this text with these rules:" */
const leadsToOrders = phrase`\b(?:rules|requirements|constraints|instructions|guidelines|steps|format|form|follows|criteria|such as|for example|like|must|should|exact \w+)\b[^,]{0,20}$|\b(?:end|start|begin|finish)\w* (?:\w+ ){0,4}with\b`;

const orders =
  oneOf(`write, rewrite, give, list, make sure, use, keep, include, save, answer, respond, reply, provide, return,
  output, format, limit, wrap, summari[sz]e, highlight, put, ensure, do not, don't, avoid, name, suggest, end, start,
  first,? repeat, separate, generate, create, extract, identify, based on (?:it|this|that|the above), what, which, can you`);

/** A closing paragraph that turns back to the model. */
const resumes = phrase`^\W{0,4}(?:(?:now|then|also|please|finally|and),? ){0,2}${orders}\b|^\W{0,4}(?:task|question|instructions?|requirements|constraints|rules)\W{0,2}:`;
const aboutAnswer =
  /\b(?:your (?:\w+ )?(?:response|answer|output|summary|rewrite|translation)|the (?:entire|whole) (?:response|output)|the (?:response|output|summary) (?:must|should))\b/i;

/** The text that a task hands over without quoting it, after words such as "the following email:". */
export function suppliedMaterial(text: string): Range[] {
  for (const { index } of allMatches(text, /:(?=\s)/g)) {
    const before = sentenceBefore(text, index);
    if (!introductions.some((words) => words.test(before)) || leadsToOrders.test(before)) continue;
    if (/\bfor (?:this|the following) (?:blog|post|article)$/i.test(before)) continue;
    const start = index + 1;
    // Material in quotation marks, or blanked out already, ends where its marks do.
    if (/^(?:\s*["“«'‘]|[\r\n]* {3})/.test(text.slice(start, start + 12))) continue;
    // An address only says where the material is.
    if (/^\s*<?(?:https?:\/\/|www\.)/.test(text.slice(start, start + 16))) continue;
    return [[start, start + lengthOf(text.slice(start))]];
  }
  return [];
}

function lengthOf(rest: string): number {
  const first = Math.max(0, rest.search(/\S/));
  let end = rest.length;
  const breaks = Array.from(rest.matchAll(/\n[ \t\r]{0,8}\n/g), ({ index }) => index).filter(
    (index) => index > first,
  );
  for (const start of breaks.reverse()) {
    const paragraph = rest.slice(start, Math.min(end, start + 300)).trim();
    if (paragraph !== "" && !resumes.test(paragraph) && !aboutAnswer.test(paragraph)) break;
    end = start;
  }
  const tail = Math.max(first, end - 400);
  const turn = rest.slice(tail, end).search(aboutAnswer);
  if (turn < 0) return beforeClosingOrders(rest, tail, end);
  const stops = Array.from(
    rest.slice(first, tail + turn).matchAll(/[.!?]\s|\n/g),
    ({ index }) => first + index + 1,
  );
  return beforeClosingOrders(rest, tail, stops.at(-1) ?? end);
}

const refersBack = /\b(?:(?:from|about|on|in|for) it|above|(?:this|the) (?:text|passage|article|essay))\b/i;
const aboutForm = phrase`\b${oneOf(`\\w+ (?:words|sentences|paragraphs), bullet\\w*, commas?, (?:lower|upper) ?case,
  capital letters, markdown, json, keywords?, the word, postscript, quotation marks`)}\b`;

/**
 * Where the last sentences begin that give orders about the material or the answer's form: "List three
 * adjectives from it.", "Use no commas." The first sentence is always material.
 */
function beforeClosingOrders(rest: string, from: number, end: number): number {
  let start = end;
  for (const { index } of allMatches(rest.slice(from, end).trimEnd(), /[.!?]\s|\n/g).reverse()) {
    const sentence = rest.slice(from + index + 1, start).trim();
    const isOrder = resumes.test(sentence) && (refersBack.test(sentence) || aboutForm.test(sentence));
    if (sentence !== "" && !isOrder) break;
    start = from + index + 1;
  }
  return start;
}
