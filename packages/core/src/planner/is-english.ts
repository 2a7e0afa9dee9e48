import { wordSet } from "../text/word-list";

/** Common in English, and no word of its neighbours. */
const english =
  wordSet(`the of and to is are be it that this these for with from by at or not you your my we our what which who
  why how when where can could would should must please about into than each every any some only more most least write
  give list name make use tell explain describe summarize summarise answer reply suggest create need want top best ways
  tips words lines say show find put keep save add under there have i steps things reasons facts
  translate rewrite compare generate provide draft short three four five two one ten sentence sentences bullet bullets`);

/** Common in other languages of the Latin script, and no word of English. */
const foreign =
  wordSet(`el los las un una unos del que qué por para con sobre es en y de la tu cada dame escribe nombra enumera lista
  le les des du une et est pour avec dans sur vous votre qui quel quels quelles donne donnez écris écrivez cite citez
  der das und ist ein eine einen mit für über nicht zu von auf ich mir sie nenne schreibe schreib gib liste erkläre
  il gli di che è della scrivi elenca dammi um uma os não em da dos escreva
  het een van voor niet geef schrijf noem och att är som av skriv og til się nie na jest podaj napisz wymień
  ve bir için yaz dan yang untuk dengan tulis ja että`);

/**
 * Whether the rules can read a sentence. Null where it has too few words to tell. Names are the same in every
 * language, so a capitalised word counts only where it opens the sentence.
 */
export function isEnglish(sentence: string): boolean | null {
  const text = sentence.slice(0, 2000);
  const words = (text.match(/[\p{L}\p{M}]+/gu) ?? []).filter(
    (word, index) => index === 0 || !/^\p{Lu}\p{Ll}/u.test(word),
  );
  let lead = 0;
  for (const word of words.map((each) => each.toLowerCase())) {
    if (english.has(word)) lead += 1;
    else if (foreign.has(word)) lead -= 1;
    else if (/[^a-z]/.test(word)) lead -= /\p{sc=Latin}/u.test(word) ? 0.5 : Math.max(1, word.length / 6);
  }
  if (lead !== 0) return lead > 0;
  // Any English sentence of this length has a common word, or an English ending.
  return words.length >= 2 && /\d/.test(text) && !/\w(?:s|ing|ed|ly)\b|\ban? /i.test(text) ? false : null;
}
