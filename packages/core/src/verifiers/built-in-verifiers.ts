import { arithmetic } from "./arithmetic/arithmetic";
import { characters } from "./characters/characters";
import { citations } from "./citations/citations";
import { claims } from "./claims/claims";
import { code } from "./code/code";
import { complete } from "./complete/complete";
import { cost } from "./cost/cost";
import { elsewhere } from "./elsewhere/elsewhere";
import { expected } from "./expected/expected";
import { file } from "./file/file";
import { headings } from "./headings/headings";
import { itemCount } from "./item-count/item-count";
import { json } from "./json/json";
import { keywords } from "./keywords/keywords";
import { language } from "./language/language";
import { latency } from "./latency/latency";
import { length } from "./length/length";
import { letterCase } from "./letter-case/letter-case";
import { marks } from "./marks/marks";
import { parts } from "./parts/parts";
import { placeholder } from "./placeholder/placeholder";
import { question } from "./question/question";
import { refusal } from "./refusal/refusal";
import { regex } from "./regex/regex";
import { similar } from "./similar/similar";
import { startEnd } from "./start-end/start-end";
import { text } from "./text/text";
import { tools } from "./tools/tools";
import type { Registry } from "./verifier";

/** In the order in which they run: `claims` comes last because it reads the others' measurements. */
export const builtInVerifiers: Registry = [
  complete,
  file,
  itemCount,
  placeholder,
  refusal,
  expected,
  length,
  parts,
  keywords,
  characters,
  letterCase,
  startEnd,
  headings,
  marks,
  language,
  json,
  regex,
  text,
  similar,
  code,
  citations,
  arithmetic,
  tools,
  latency,
  cost,
  elsewhere,
  question,
  claims,
].map((verifier) => ({ ...verifier, quick: true }));
