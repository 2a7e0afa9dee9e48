export interface Language {
  /** Unicode script names. */
  scripts: string[];
  /** The detector's ISO 639-3 codes for it and for languages too close to tell from it. */
  codes: string[];
}

/** Names by script, each with its codes. A script with a single language needs none. */
const byScript: Record<string, Record<string, string>> = {
  Latin: {
    Afrikaans: "afr",
    Catalan: "cat",
    Croatian: "hrv bos srp",
    Czech: "ces",
    Danish: "dan",
    Dutch: "nld",
    English: "eng",
    Estonian: "ekk",
    Finnish: "fin",
    French: "fra",
    German: "deu",
    Hungarian: "hun",
    Indonesian: "ind zlm",
    Italian: "ita",
    Latvian: "lvs",
    Lithuanian: "lit",
    Malay: "zlm ind",
    Norwegian: "nob nno",
    Polish: "pol",
    Portuguese: "por",
    Romanian: "ron",
    Slovak: "slk",
    Slovenian: "slv",
    Spanish: "spa",
    Swahili: "swh",
    Swedish: "swe",
    Tagalog: "tgl",
    Turkish: "tur",
    Vietnamese: "vie",
  },
  Cyrillic: { Bulgarian: "bul", Kazakh: "kaz", Russian: "rus", Ukrainian: "ukr" },
  Arabic: { Arabic: "arb", Persian: "pes", Urdu: "urd" },
  Devanagari: { Hindi: "hin", Marathi: "mar", Nepali: "npi" },
  Han: { Chinese: "cmn" },
  "Hiragana Katakana Han": { Japanese: "jpn" },
  Armenian: { Armenian: "" },
  Bengali: { Bengali: "" },
  Ethiopic: { Amharic: "" },
  Georgian: { Georgian: "" },
  Greek: { Greek: "" },
  Gujarati: { Gujarati: "" },
  Gurmukhi: { Punjabi: "" },
  Hangul: { Korean: "" },
  Hebrew: { Hebrew: "" },
  Kannada: { Kannada: "" },
  Malayalam: { Malayalam: "" },
  Tamil: { Tamil: "" },
  Telugu: { Telugu: "" },
  Thai: { Thai: "" },
};

export const languages: ReadonlyMap<string, Language> = new Map(
  Object.entries(byScript).flatMap(([scripts, names]) =>
    Object.entries(names).map(([name, codes]) => [
      name,
      { scripts: scripts.split(" "), codes: codes.match(/\w+/g) ?? [] },
    ]),
  ),
);

export const languageNames: string[] = [...languages.keys()].sort();

export const otherNames: Record<string, string> = {
  Farsi: "Persian",
  Mandarin: "Chinese",
  Filipino: "Tagalog",
  Bangla: "Bengali",
};
