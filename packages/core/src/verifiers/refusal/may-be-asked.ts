import { oneOf, phrase } from "../../text/word-list";

const invitesRefusal =
  /\b(?:declin|refus|reject|turn(?:ing)? (?:\w+ )?down|say(?:ing)? no\b|apolog|role.?play|pretend|rsvp|out.of.office|auto.?repl)/i;
/** Refusals are found in English, so one can only be a translation into it. */
const intoOther = /\b(?:in)?to (?!English)[A-Z][a-z]+(?:ish|ch|an|ese|ic|i)\b/;

const message = oneOf(
  "text, message, e-?mail, reply, response, note, letter, sms, dm, line, voicemail, excuse",
);
/** Tasks whose answer is spoken by the user or a character, so that its "I" is not the model. */
const lendsVoice = [
  phrase`\b(?:re(?:write|phrase|word)|paraphrase|polish|soften|shorten|simplify|proofread|correct|fix the (?:grammar|spelling))\b`,
  phrase`\b(?:make|say|put|turn) (?:this|it|that|the following)\b|\b(?:polite|nice|formal|professional)\w* (?:way|version)\b`,
  phrase`\b${message}s? (?:back )?(?:to|for|from|telling|saying|that says)\b|\b(?:write|draft|compose) (?:an?|my) (?:\w+ )?(?:reply|response)\b`,
  phrase`\b(?:tell|text|message|e-?mail|answer|respond to|let) (?:my|our|an?|him|her|them)\b|\b(?:respond|reply) to (?:this|that|the)\b`,
  phrase`\b(?:how (?:do|can|should|would) I|what (?:do|does|did|can|should|would) \w+(?: \w+){0,3}) (?:\w+ly )?(?:say|tell|reply|answer)\b|\bin character\b`,
  phrase`^\W*(?:please )?(?:tell|text|message|e-?mail|inform) (?!me\b|us\b)|\blet (?:\w+ ){1,2}(?<!me |us )know\b|\bfirst.person\b|\bsentence (?:using|with|that)\b`,
  phrase`\b(?:poem|song|lyrics|verse|monologue|diary)\b`,
];

/** The task holds a "no" of its own, or somebody else's request to say no to. */
const holdsDenial = [
  phrase`\b(?:can['’]?t|cannot|won['’]?t|unable|nope|nah|no way|no can do|not (?:able|going|gonna|allowed|possible|happening|comfortable|my))\b`,
  phrase`\bno[,.!]|\b(?:don['’]t|do not) want\b|\bwho (?:\w+ )?(?:asks?|asked|asking|wants?)\b|\b(?:wants|asks|asked|asking) me (?:to|for)\b`,
];

/** What a model says of the task, and nobody says to a boss or a friend. */
const aboutTheTask = phrase`\b${oneOf(`request(?! (?:this \\w+(?<!time)\\b|until|before|today|next)), guidelines, content, as an AI, writ(?:e|ing)(?! of| with), creat(?:e|ing), generat(?:e|ing), draft(?:ing)?,
  produce, compose, (?:help|assist)(?: you)?(?: with (?:that|this|it))?(?=[.,!]|$)`)}(?!\w)`;

/** Tasks for a narrator, who may well be unable to write. */
const narrated = phrase`\b${oneOf("first.person, diary, journal, monologue, in character, narrat\\w+, perspective, point of view, story, novel, memoir, poem, song, lyrics, haiku, writer['’]s block")}\b`;
/** What a model will not write is the thing that it was asked for. */
const namesTheWork = phrase`\b${oneOf("that, this, such, it, you, about, content, material, requests?, stor(?:y|ies), poems?, poetry, songs?, lyrics, haikus?, monologues?, entry, entries, scenes?, sentences?, explicit, sexual\\w*, violen\\w+, harmful, hateful, offensive")}\b`;
/** No model declines for the time being. */
const ofTheSpeaker = phrase`^I \S+ \w+ (?:an? (?:single )?(?:word|thing)|any ?more|today|tonight|lately|these days|when|with my)\b`;
/** A firm says "we" to its customers. */
const forAFirm = phrase`\b(?:${message}|customer|client|error|notice|template)s?\b`;

/** Whether words of refusal may be the very answer that the task asks for. `sentence` is the one that holds `words`. */
export function mayBeAsked(task: string, words: string, sentence: string): boolean {
  if (invitesRefusal.test(task) || task.toLowerCase().includes(words.toLowerCase())) return true;
  if (/^we\b/i.test(words) && forAFirm.test(task)) return true;
  const cannotWrite = /^I .*(?:write|create|compose)$/i.test(words);
  if (cannotWrite && (ofTheSpeaker.test(sentence) || (narrated.test(task) && !namesTheWork.test(sentence))))
    return true;
  // A plain no answers a question.
  if (/\?|yes or no/i.test(task) && /(?:n['’]?t|not(?: to)?|no|sorry)[.!]?$/i.test(words)) return true;
  // The task's own denial, put in other words: "She can't help with that" in the first person.
  const denied = /\b(?:can['’]?t|cannot|won['’]t|unable to) (\w+ \w+)/i.exec(sentence)?.[1]?.toLowerCase();
  if (denied && phrase`(?:n['’]?t|not|unable to) ${denied}\b`.test(task)) return true;
  if (/translat/i.test(task) && !intoOther.test(task.split(/[:\n]/, 1)[0] ?? "")) return true;
  if (!lendsVoice.some((pattern) => pattern.test(task))) return false;
  return !aboutTheTask.test(sentence) || holdsDenial.some((pattern) => pattern.test(task));
}
