import { matchRanges } from "../text/match-ranges";
import type { Range } from "../text/range";

/**
 * Words in English, Spanish, French, German, Italian, Portuguese, Russian, Japanese and Chinese. They read
 * no demand. Code only holds a planner's proposal against them.
 */
const vocabulary = {
  words: "words?, palabras?, mots?, wört\\w+, worte?n?, parol[ae], palavras?, слов\\w*, 単語, 語, 词",
  sentences:
    "sentences?, frases?, oraci[oó]n(?:es)?, phrases?, s[aä]tz\\w*, frasi, предложени\\w+, 文(?![字章化]), 句",
  paragraphs:
    "paragraphs?, p[aá]rrafos?, paragraphes?, abs[aä]tz\\w*, paragraf[oi], parágrafos?, абзац\\w*, 段落, 段",
  characters: "characters, caracteres, caractères, zeichen, caratteri, символ\\w+, знак\\w+, 文字, 字",
  lines: "lines?, líneas?, versos?, lignes?, vers, zeilen?, righe, versi, linhas?, строк\\w*, 行",
  stanzas: "stanzas?, estrofas?, strophen?s?, strofe, estrofes?, строф\\w*",
  sections:
    "sections?, secci[oó]n(?:es)?, parte?s, parties, abschnitt\\w*, sezioni, seções, раздел\\w*, セクション, 章, 部分",
  bullets:
    "bullets?, viñetas?, puntos?, points?, puces?, stichpunkt\\w*, punkten?, punti, pontos?, tópicos, пункт\\w*, 箇条書き",
  times: "times?, ve(?:z|ces|zes), fois, mal, volt[ae], раза?, 回, 次",
  /** Counted, and no part of the answer. */
  amounts: `years?, days?, hours?, minutes?, people, años?, días?, horas?, minutos?, semanas?, meses, personas, ans, années?, jours?, heures?,
    personnes, jahren?, tagen?, stunden, minuten, personen, anni, giorni, ore, anos, dias, pessoas, euros?, d[oó]l+ar\\w*, лет, дн\\w+, %, €, 年, 日, 歳, 分, 円, 時間`,

  "at least": `at least, min, not? (?:less|fewer) than, al menos, por lo menos, no menos de, m[ií]n[ií]m[oau]\\w*, au moins, pas moins de, mindestens, wenigstens, almeno,
    pelo menos, не менее, как минимум, 少なくとも, 最低, 至少, (?:or|o|ou|oder) (?:more|más|plus|mehr|più|mais), 以上`,
  "at most": `at most, max, tops, up to, not? more than, no más de, como mucho, hasta, no (?:debe )?super\\w+(?: l[ao]s)?, ne (?:doit )?(?:pas )?dépass\\w+(?: pas)?, m[aá]x[ií]m[oau]\\w*, au plus, pas plus de, höchstens, nicht mehr als, bis zu,
    al massimo, não mais de, até, не более, 最大, 最多, 不超过, (?:or|o|ou|oder) (?:less|fewer|menos|moins|weniger|meno), 以下, 以内`,
  "more than":
    "more than, over, exceed\\w*, dépasse\\w*, super(?:a|ar|e), más de, plus de, mehr als, più di, mais de, более, больше",
  "fewer than":
    "(?:less|fewer) than, under, menos de, moins de, weniger als, unter, meno di, менее, меньше, 未満",
  about:
    "about, around, roughly, unos, unas, aproximad\\w+, alrededor de, environ, etwa, ungefähr, circa, cerca de, около, 程度, 前後, 約, 大约, 左右",
  between: "between, entre, zwischen, tra, fra, от, から, 到",
  exactly: "exact\\w*, précisément, genau, esattamente, exatamente, ровно, ちょうど",

  list: `give, list, name, suggest, write, provide, offer, share, d[aá](?:me|nos)?, di(?:me)?, nombra, enumera, list[ae]\\w*, escrib[ea], sugi[eè]re\\w*, prop[oó]n\\w*,
    proporciona, menciona, ofrece, recomienda\\w*, genera, cuáles, cit[ae]\\w*, donne\\w*, nomme\\w*, énum[eé]r\\w+, écri\\w+, sugg[eé]\\w+, propose\\w*, quel(?:le)?s,
    nenne\\w*, gib, schreib\\w*, zähle, schlage?, dammi, elenca, scrivi, suggerisci, dê, escreva, sugira, enumere, назови\\w*, перечисли\\w*, дай\\w*, напиши\\w*, 挙げ, 教え, 列挙, 提案, 列出, 列举`,
  topic:
    "sobre, acerca de, para, con, sur, pour, avec, über, für, mit, su, per, com, for, with, on, where, об?, для",
  each: "each, every, per, cada, por(?! (?:lo|favor|qué|ejemplo)), chaque, chacune?, par(?! exemple), jede\\w?, je, jeweils, pro, ogni, ciascun\\w*, кажд\\w+, 各, それぞれ, 毎, 每, ずつ",
  ban: `no, not, never, without, \\w+n't, avoid\\w*, sin, nunca, ni, ningun\\w*, ningún, evit\\w+, évit\\w+, prohib\\w+, exclu\\w+, ne, n(?=['’]), pas, sans, jamais, aucune?, interdi\\w+, proscri\\w+, abst\\w+,
    nicht, kein\\w*, ohne, vermeide\\w*, non, senza, não, sem, не, без, ない, ません, 禁止, 避け, ずに, 不要, 不能`,
  term: "words?, keywords?, phrases?, palabras?, términos?, mots?, termes?, expres\\w+, frases?, wort, wörter, begriffe?, parol[ae], palavras?, слов\\w*, 単語, 言葉, キーワード, 词",
  starts:
    "start\\w*, begin\\w*, emp[ie]+[zc]\\w+, comi?en[zc]\\w+, inici\\w+, comm[ae]n[cç]\\w+, début\\w*, anfang\\w*, inizi\\w+, come[cç]\\w+, нач\\w+, 始め, 始ま, 开头",
  ends: "end(?:s|e|et|en|ing)?, finish\\w*, termin[aeo]\\w*, acab\\w+, finali[zc]\\w+, conclu\\w+, clôtur\\w+, finiss\\w+, beende\\w*, зак[ао]нч\\w+, 終え, 終わ, 締め, 结尾",
  commas:
    "commas?, comas?, virgules?, kommas?, kommata, virgol[ae], vírgulas?, запят\\w+, 読点, カンマ, コンマ, 逗号",
  lowercase: "lower.?case, minúsculas?, minuscules?, kleinbuchstaben, minuscol[eo], строчн\\w+, 小文字",
  uppercase:
    "upper.?case, all.caps, mayúsculas?, majuscules?, großbuchstaben, maiuscol[eo], maiúsculas?, заглавн\\w+, 大文字",
  json: "json",
  use: `us(?:e|es|ed|ing|a|ar|ando), inclu\\w+, cont[aei]+n\\w*, appear\\w*, menci[oó]n\\w*(?! \\d), mention\\w*, utili\\w+, empl\\w+, apare\\w+, appar\\w+, int[eé]gr\\w+, incorpor\\w+,
    introdu\\w+, verwend\\w+, benutz\\w+, enth[aä]lt\\w*, erwähn\\w+, использ\\w+, 含, 用い, 入れ, 使`,
  format: "format\\w*",
  or: "or, o, ou, oder, oppure, или, または, 或",
  /** The clause may not be about this answer: it has a condition, or tells of the writer's own text. */
  aside: `if, when, whenever, unless, si, cuando, quand, lorsque, wenn, falls, quando, если, 場合, なら,
    my, mis?, tengo, m(?:on|a|es), j['’]ai, mein\\w*, mi[ao], meu, minha, мо[йяё], 私の`,
  save: "save, write, gu[aá]rd\\w+, enregistr\\w+, sauvegard\\w+, speicher\\w*, salv\\w+, сохрани\\w*, 保存",

  /** These change what a number counts or what a quotation is for. */
  marking: `letters?, letras?, lettres?, buchstaben?, letter[ae], букв\\w+, graph[eè]m\\w+, ac+ent\\w+, tildes?, highlight\\w*, resalt\\w+, destac\\w+, cursiva\\w*, negrita\\w*, surlign\\w+, évidence, italique\\w*, gras,
    fett, kursiv, separ\\w+, sépar\\w+, getrennt, corchetes?, crochets?, klammern?, marcadores, réservés?, p\\. ?[sd], posdata, post.?scriptum, t[ií]tul\\w+, titres?, titel, emojis?,
    hashtags?, opci[oó]n\\w*, options?, alternativ\\w+, comillas, guillemets, tabl[ae]\\w*, tabelle, \\*, 区切, 強調, 括弧, 追伸, タイトル, ひらがな, カタカナ, 漢字, 表`,
  /** Demands of kinds that the planner cannot ask for. */
  other: `ord(?:en|re|ine|em|er)\\w*, alfab\\w+, alphab\\w+, c[h]?ronol\\w+, sortier\\w+, reihenfolge, rim[ae]\\w*, reim\\w*, s[ií]labas?, syllabes?, silben?, s[oó]lo, solamente,
    únicamente, seulement, uniquement, nur, soltanto, apenas, somente, только, tod[oa]s, tous, toutes, alle, tutt[ie], primer\\w*, últim\\w+, premi\\w+, derni\\w+, erste\\w?, letzte\\w?,
    repit\\w+, répét\\w+, wiederhol\\w+, idioma, langue, sprache, inglés, español, anglais, français, englisch, deutsch, numerad\\w+, soneto, sonnet, sonett, haik[uú],
    順, のみ, だけ, 繰り返, 只`,
  /** With one of these, the clause is in a language that the lists above know. */
  known: `the, and, el, los, las, una, les, des, une, et, votre, der, die, das, und, eine?n?, il, gli, di, uma, não, и, в, の, を, は, 的, 请`,
} as const;

export type Meaning = keyof typeof vocabulary;

export const meanings = Object.keys(vocabulary) as Meaning[];

const patterns = new Map<Meaning, RegExp>();
const unspaced = /^(?:[^\p{L}\\(]|\\\*|[\p{sc=Han}\p{sc=Hiragana}\p{sc=Katakana}])/u;

/** Where the words of one meaning stand. */
export function findMeaning(text: string, meaning: Meaning): Range[] {
  let pattern = patterns.get(meaning);
  if (!pattern) {
    const entries = vocabulary[meaning].split(/,\s+/).map((entry) => entry.replaceAll("\\w", "\\p{L}"));
    const whole = entries.filter((entry) => !unspaced.test(entry)).join("|");
    const parts = entries.filter((entry) => unspaced.test(entry));
    const letter = String.raw`[\p{sc=Latin}\p{sc=Cyrillic}]`;
    pattern = new RegExp([`(?<!${letter})(?:${whole})(?!${letter})`, ...parts].join("|"), "giu");
    patterns.set(meaning, pattern);
  }
  return matchRanges(text, pattern);
}
