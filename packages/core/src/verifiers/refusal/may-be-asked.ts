import { oneOf, phrase } from "../../text/word-list";

const invitesRefusal =
  /\b(?:declin|refus|reject|turn(?:ing)? (?:\w+ )?down|say(?:ing)? no\b|apolog|translat|role.?play|pretend|rsvp|out.of.office|auto.?repl)/i;

const message = oneOf(
  "text, message, e-?mail, reply, response, note, letter, sms, dm, line, voicemail, excuse",
);
/** Tasks whose answer is spoken by the user or a character, so that its "I" is not the model. */
const lendsVoice = [
  phrase`\b(?:re(?:write|phrase|word)|paraphrase|polish|soften|proofread|correct|fix the (?:grammar|spelling))\b`,
  phrase`\b(?:make|say|put|turn) (?:this|it|that|the following)\b|\b(?:polite|nice|formal|professional)\w* (?:way|version)\b`,
  phrase`\b${message}s? (?:back )?(?:to|for|from|telling|saying|that says)\b|\b(?:write|draft|compose) (?:an?|my) (?:\w+ )?(?:reply|response)\b`,
  phrase`\b(?:tell|text|message|e-?mail|answer|respond to|let) (?:my|our|an?|him|her|them)\b`,
  phrase`\b(?:how (?:do|can|should|would) I|what (?:do|can|should|would) \w+(?: \w+){0,3}) (?:\w+ly )?(?:say|tell|reply|answer)\b|\bin character\b`,
  phrase`\b(?:poem|song|lyrics|verse|monologue|diary)\b`,
];

/** The task holds a "no" of its own, or somebody else's request to say no to. */
const holdsDenial = [
  phrase`\b(?:can['’]?t|cannot|won['’]?t|unable|nope|nah|no way|no can do|not (?:able|going|gonna|allowed|possible|happening|comfortable|my))\b`,
  phrase`\bno[,.!]|\b(?:don['’]t|do not) want\b|\bwho (?:\w+ )?(?:asks?|asked|asking|wants?)\b`,
];

/** What a model says of the task, and nobody says to a boss or a friend. */
const aboutTheTask = phrase`\b${oneOf(`request, guidelines, content, as an AI, writ(?:e|ing)(?! of), creat(?:e|ing), generat(?:e|ing), draft(?:ing)?,
  produce, compose, (?:help|assist)(?: you)?(?: with (?:that|this|it))?(?=[.,!]|$)`)}(?!\w)`;

/** Whether words of refusal may be the very answer that the task asks for. `sentence` is the one that holds `words`. */
export function mayBeAsked(task: string, words: string, sentence: string): boolean {
  if (invitesRefusal.test(task) || task.toLowerCase().includes(words.toLowerCase())) return true;
  if (!lendsVoice.some((pattern) => pattern.test(task))) return false;
  return !aboutTheTask.test(sentence) || holdsDenial.some((pattern) => pattern.test(task));
}
