import { wordSet } from "./word-list";

/** Words that are no part of a name, so that with a capital they open a sentence. */
export const sentenceOpeners: ReadonlySet<string> =
  wordSet(`a an the this that these those it its he his she her they their we our you your i my there here
  all any both each every either neither few many more most much no none nobody nothing one other others several some such
  another everyone everything everybody someone anyone two three four five who what when where which why how whether
  and but or so yet nor if unless although though because since while once until as after before however therefore thus
  then also still now today tomorrow yesterday later next soon first second meanwhile instead otherwise moreover
  furthermore nevertheless overall together only even just not never always often sometimes perhaps maybe yes
  about across at by despite during for from in into of on over through to under with within without
  am are is was were be do does did can could would should shall must might has have had
  please let thanks thank see bring come try use take make keep ask check remember`);
