import { atLeastOnce, describeBounds, type Noun } from "../../text/bounds";
import { matchRanges } from "../../text/match-ranges";
import { plainText } from "../../text/plain-text";
import { observeCount } from "../observe-count";
import { wholeForm } from "../proposable";
import type { Verifier } from "../verifier";
import { type CharactersOptions, charactersOptions } from "./characters-options";
import { punctuationMarks } from "./punctuation-marks";
import { readCharacters } from "./read-characters";

export const characters: Verifier<CharactersOptions> = {
  id: "characters",
  title: "Letters and punctuation",
  summary: "Requires, forbids or counts a letter or a punctuation mark.",
  options: charactersOptions,
  read: readCharacters,
  exact: true,
  proposals: [
    {
      name: "no-commas",
      from: "commas",
      hint: wholeForm,
      needs: ["commas", "ban"],
      excludes: ["ends", "times"],
      options: ({ numbers }) => (numbers.length === 0 ? { characters: ",，、،", max: 0 } : null),
    },
  ],
  describe: (options) => describeBounds(atLeastOnce(options), nounOf(options)),
  verify({ deliverable }, options) {
    // A hyphen of any shape is one, and a check may still name a single shape.
    const text = options.characters.includes("-") ? plainText(deliverable.text) : deliverable.text;
    const codes = Array.from(
      options.characters,
      (character) => `\\u{${character.codePointAt(0)?.toString(16)}}`,
    );
    const found = matchRanges(text, new RegExp(`[${codes.join("")}]`, "giu"));
    return { findings: [observeCount(found, atLeastOnce(options), nounOf(options))] };
  },
};

function nounOf(options: CharactersOptions): Noun {
  const name = punctuationMarks.find((mark) => mark.characters === options.characters)?.name;
  if (name) return [name, `${name}${name.endsWith("sh") ? "es" : "s"}`];
  const listed = Array.from(options.characters, (character) => `"${character}"`).join(" or ");
  return [`use of ${listed}`, `uses of ${listed}`];
}
