import { allMatches } from "../../../text/all-matches";
import { cardinal, cardinalValue } from "../../../text/cardinal";
import type { Range } from "../../../text/range";
import { plainWords } from "../../../text/sentence-around";
import { oneOf, phrase, wordSet } from "../../../text/word-list";
import { type Check, checkers, checksOfCommand } from "../work/runs";
import { clauseAfter, clauseBefore, isAsserted, type Statement } from "./statements";

/** The agent says that a check passes. */
export interface CheckClaim {
  check: Check;
  range: Range;
  /** `suite`: "the full suite". `all`: "all tests". `some`: "the new tests", "the auth tests". `any`: "all checks". */
  scope: "any" | "suite" | "all" | "plain" | "some";
  /** Words that say which tests: "auth". */
  names: string[];
  count: number | null;
}

/** tests/test_a.py, a.spec.ts, test_login, LoginTest */
const testName = String.raw`(?:[\w./-]{0,120}[/._])?(?:tests?|spec)[_./][\w./:-]{0,120}\w|\w{1,60}(?<!la|con|pro|at|grea|fas|shor)tests?`;
const subjects: Record<Check, string> = {
  tests: oneOf(
    `tests?(?: (?:suites?|cases?|modules?|files?|run|results?|status))?, specs?, (?<=\\d )examples, suites?, (?:e2e|end-to-end)(?: checks)?, (?:playwright|cypress)(?: run)?, (?:gradle|mvn|maven) (?:check|verify), ${checkers.tests}, ${testName}`,
  ),
  build: oneOf(`builds?, compilation, ${checkers.build}`),
  lint: oneOf(`lint(?:ers?|ing)?(?: checks?)?, analy[sz]er, static analysis, ${checkers.lint}(?: check)?`),
  types: oneOf(`type[- ]?check(?:s|er|ing)?, TS(?= errors), types, typescript(?: check)?, ${checkers.types}`),
};
const filler = oneOf(
  "is, are, was, were, has, have, been, now, all, both, still, also, again, (?:continue|seem|appear)(?:s|ed)? to, comes?, came, back(?: to)?, stay(?:s|ed)?, remains?, runs?, ran, fixed, and, do, does, \\w+ly, --[\\w-]+",
);
const problem =
  "(?:errors?|failures?|issues|problems|warnings|violations|offen[cs]es|complaints|findings|regressions|diagnostics)";
const noProblem = String.raw`(?:(?:no|zero|0) (?:\w+ )?${problem}(?! with)|nothing(?: to (?:say|report|flag|complain about)| broke| failed)?(?! \w))`;
const well =
  oneOf(`pass(?:e[sd]|ing)?(?! (?:an?|the|in an?|through|it|them|null|is|are|rate|\\w+ (?:to|as|into))\\b), exit(?:s|ed) (?:cleanly|(?:with )?(?:code )?0), succeed(?:s|ed)?, green, clean(?:ly)?(?! up| enough), successfully(?! \\w+ed\\b), (?<!\\b(?:the|an?) )successful,
  happy(?! path), satisfied(?! \\w), (?:ok|(?<=build is )(?:fine|good)|quiet|checks? out|(?:go|goes|went) through|works? again)(?= now| again|\\W*$|[,;:]| \\(), no longer (?:fails?|complains?), (?:ends?|ended) (?:in|with) (?:build )?success,
  (?:completed?s?|finishe[sd]|works?) (?:successfully|fine|cleanly), (?:(?:completed?s?|finishe[sd]) )?with(?:out| no| zero| 0) (?:any )?${problem}`);
const aside = String.raw`(?: \([^()]{1,60}\)| (?:in|for|under|from|of|across|that(?! (?:check|assert|verifie|ensure)s)|I|we)(?: [^\s,]+){1,4}?|, including [^,]{1,50},)?`;
/** The rest of "tests, lint and the build". In "I added tests and the build passes" there is no such list. */
const others = (check: Check): string => {
  const rest = Object.values(subjects).filter((subject) => subject !== subjects[check]);
  return String.raw`(?:(?<!\b(?:fixed|added|updated|wrote|removed|skipped) [^,:]{1,40})(?:(?:,|,? and|,? &|/) ?(?:the |all )?(?:[\w-]+ ){0,2}?(?:${rest.join("|")})){1,3})?`;
};

/** Each pattern starts at its subject, so that the words before it can be read for scope and negation. */
const forms = (Object.keys(subjects) as Check[]).map((check) => ({
  check,
  subject: phrase`\b(?:${subjects[check]}${check === "types" ? "|type" : ""})(?![a-z])`,
  pattern: new RegExp(
    [
      String.raw`(?<![\w/.-])${subjects[check]}${others(check)}${aside}(?: ${filler}){0,4} ${well}(?![\w-])`, // tests and lint are now green
      String.raw`\b${subjects[check]}${others(check)}(?: \([^()]{1,40}\))? ?(?:[:|(→—–-]|->)[^a-z|]{0,4}(?:all |both )?(?:\d+(?:/\d+)? (?:\w+,? )?)?(?:${well}|ok\b|good\b|success\b|[✅✔✓]|${noProblem})`, // Tests: 12 passed
      String.raw`\b${subjects[check]} ?[✅✔✓]|(?<=^[✅✔✓]\W{1,2})${subjects[check]}$`, // Lint ✅
      String.raw`(?<=\b(?:re-?)?(?:ran|running) (?:\S+ ){0,5})${subjects[check]}\b[^.;]{0,50}?(?:\band|[,:—–-]) ?(?:(?:(?:they|it|which|everything|all|\d+|of them) ){1,3}(?:${filler} ){0,2}${well}|(?:got |saw |there were )?${noProblem})`, // I ran the tests and they pass
      String.raw`\b${subjects[check]} (?:now )?(?:reports?|reported|shows?|finds?|found|returns?|gives?|ha[sd]) (?:${noProblem}|success\b|\d+%? pass\w*)`, // mypy reports no issues
      String.raw`(?<=\b(?:it|code|everything|change|fix|now|and) passe[sd] (?:all |the |\d+ |existing ){0,3})${subjects[check]}\b`, // it passes all tests
      {
        tests: String.raw`\b(?:no|zero) (?:failing tests|test failures)\b|\bnothing (?:is failing|fails) (?:any ?more|now)|\b(?:tests|suite) confirms? (?:it|this|the fix)|\b(?:confirmed|verified) (?:by|with) the (?:full )?(?:tests|test suite)|${subjects.tests}, (?:\d+ \w+, )?(?:(?:0|no) failures|all passing)|(?<=\bwithout )breaking any (?:existing )?tests|(?<=^|[:(] ?|all |reports )${cardinal}(?:/\d+)? (?:passed|passing|pass|(?<=/\d+ )green)\b(?=$|[,.)!]| in \d)`, // 12 passed
        build: String.raw`\b(?:compiles|compiled|builds|built) (?:\w+ly(?<=cleanly|successfully)|fine|again|with(?:out| no) (?:any )?${problem})|(?<=\b(?:project|code|everything|app|crate|image|package|solution|site|it) (?:now |still )?)(?:compiles|builds)(?=[.,!]|$| and| now)`, // it compiles
        lint: String.raw`\b(?:no|zero) (?:more |remaining )?${subjects.lint} ${problem}|\blint-clean`, // no lint errors
        types: String.raw`\b(?:no|zero) (?:more |remaining )?(?:type|typescript|TS|${checkers.types}) errors|\btype errors are (?:all |now )*gone|(?<=\b(?:code|everything|it|and) )type-?checks\b`, // no type errors
      }[check],
    ].join("|"),
    "gi",
  ),
}));
const mayClaim =
  /pass|confirm|verified|succe|exit|green|clean|compil|buil[dt]|\bok\b|\b(?:no|zero|0|without) |[✅✔✓]|check|fine|good|happy|quiet|nothing|through|gone|satisfied/i;
const contraction = /'s(?= (?:all |now |still )?(?:green|clean|passing|happy|fine)\b)/g;
const answeredProblem = phrase`\b(?:no|zero) (?:\w+ ){0,2}${problem}|\btype[- ]check`;
const everything = phrase`\b(?:everything|all(?: the)?(?: checks)?)(?: ${filler}){0,2} (?:pass(?:e[sd]|ing)?|green)(?: now| again)?(?:\W*$|:)`; // all checks pass
const unnamed = /nothing|\d (?:pass|green)|\ball \w+ pass|compil|built/i;
const conditional =
  /^,? ?(?:\w+ )?(?:if|when(?! (?:I|run|ran))|because(?! I)|once|unless|only|before (?:my|the|this|I)|without (?:my|the|this)|on (?:main|master)|for you|in CI)\b/i;
const notSoftware =
  /\b(?:blood|lab|medical|driving|drug|emissions?|statistical|Turing|crash|stress|safety|hypothesis|litmus)\s$/i;

const general = wordSet(
  "all the every each of and that now both these those my our your its a an full entire whole complete npm yarn pnpm run go cargo make great also then with i is gets confirmed verified",
);
const vague = wordSet(
  "new existing relevant related affected other remaining added updated original targeted unit regression previously failing same",
);
const counted = phrase`(?<![\w.#-]|HTTP |status )(${cardinal})(?: ?(?:/|of|out of) ?(?:the )?\d+)? (?:[\w-]+ ){0,2}$`;
const countedAfter =
  /(?<![\w.])(\d[\d,]*)(?:\/\d+)? (?:tests? )?(?:pass|green)|\((\d+)(?:\/\d+| tests| total)?\)/i;

const admissions = [
  /\b(?:still|currently) (?:fail|red\b|broken)|(?<!\b(?:that|which|no|nothing|0|to|previously|longer) )\b(?:(?<=\b(?:test|spec|one|build|lint|check)\w* .{0,40})fails|(?:is|are|keeps?|remains?) (?:still )?failing)\b/i, // one is failing
  /(?<!\b(?:fixed|resolved|the|had|were|all) )\b(?:[1-9]\d*|one|two|three|some|several|a few) (?:\w+ ){0,2}(?<!previously |were |was )(?:fail(?:ed|ures?|ing)?|errors?)\b(?! (?:before|tests? (?:now|are now|is now)))/i, // 2 failed
  /(?<!\b(?:fixed|resolved) (?:\w+ )?)\b(?:pre-?existing|unrelated|remaining|known|expected|flaky|only) (?:\w+ ){0,2}(?:failures?|errors?|failing)|\bfailures? (?:is|are|remains?)\b(?! (?:now )?(?:fixed|gone|resolved))/i, // unrelated failures
  /\b(?:pass\w*|green|clean)\b.{0,20}\b(?:except|apart from|other than|aside from)\b|\b(?:does|do|did)(?: not|n't) (?:yet )?pass|\b(?:added|wrote|written) (?:a|the) (?:new )?failing\b/i, // all pass except one
  /\b(?:is|are)(?: not|n't) (?:yet |fully |all )?(?:green|passing|clean)|\b(?:could|can)(?: ?not|n?'t) (?:get|make|fix)\b|\ball\b.* but (?:one|two|\d)|[❌✗]/i, // it isn't green
  /\b(?:tests?|specs?|one)\b.{0,40}\b(?:(?:times|errors) out|(?:is|are) (?:red|broken)|does(?: not|n't)\W*$)|\b(?:two|three|four|five|six|seven|eight|nine) (?:out )?of (?:the )?\w+ (?:tests|specs)|\bmost (?:of the )?(?:tests|specs)|\b(\d+)(?:\/| of (?:the )?| out of )(?!\1\b)\d+ (?:\w+ )?pass/i, // 11 of 12 pass
];
const notRunAgain =
  /(?:\bnot|n't) (?:yet |been )?(?:re-?(?:run|ran|test)|r[ua]n\b.{0,30}\b(?:since|again|after))|\bis untested\b|\b(?:that|this) was before\b/i;

/** Whether the report owns up that a check fails, or was not run again after the last edit. */
export type Admits = (what: "failure" | "no new run") => boolean;

/** An admission that names no check may be of any. */
export function admitsOf(statements: Statement[], check: Check): Admits {
  const isAbout = (text: string): boolean => {
    const named = forms.filter(({ subject }) => subject.test(text));
    return named.length === 0 || named.some((form) => form.check === check);
  };
  return (what) =>
    statements.some(
      ({ text }) =>
        (what === "failure" ? admissions : [notRunAgain]).some((form) => form.test(text)) && isAbout(text),
    );
}

export function readCheckClaims({ text: written, range, commands }: Statement): CheckClaim[] {
  if (!mayClaim.test(written)) return [];
  let text = written
    .replace(contraction, " is")
    .replace(/\b(?:TypeScript|tsc) (?:now )?compiles\b/i, "tsc is");
  // A quoted command stands for its check, and its last word tells which tests it ran.
  const targets: string[] = [];
  for (const command of commands.slice(0, 8)) {
    const checks = checksOfCommand(command);
    if (checks.length > 0) text = text.replace(plainWords(command), checks.join(" and "));
    if (checks.includes("tests"))
      targets.push(...(command.toLowerCase().match(/(?<= )\w[\w./:-]*(?=(?: -\S+)*$)/) ?? []));
  }
  const loose = everything.exec(text);
  if (
    loose &&
    isAsserted(clauseBefore(text, loose.index)) &&
    !forms.some(({ pattern }) => text.search(pattern) >= 0)
  ) {
    return forms.map(({ check }) => ({ check, range, scope: "any", names: [], count: null }));
  }
  return forms.flatMap(({ check, pattern, subject }) =>
    !subject.test(text) && !unnamed.test(text)
      ? []
      : allMatches(text, pattern)
          .flatMap(({ 0: said, index }): CheckClaim[] => {
            const before = clauseBefore(text, index);
            const after = clauseAfter(text, index + said.length);
            // "No type errors and no lint errors" denies nothing that it claims.
            const isClaim =
              isAsserted(before.replace(answeredProblem, "").replace(/without $/, "")) &&
              !conditional.test(after) &&
              !notSoftware.test(before) &&
              !/(?:\bnot|n't) .*pass/i.test(said) &&
              !isNoun(before, said, after);
            if (!isClaim || (check === "tests" && /nothing$/i.test(said))) return [];
            if (check !== "tests") return [{ check, range, scope: "plain", names: [], count: null }];
            const { names, ...scope } = readScope(before, said, after);
            return [{ check, range, ...scope, names: targets.length === 1 ? targets : names }];
          })
          .slice(0, check === "tests" ? 4 : 1),
  );
}

/** "The lint pass removes", "a test that checks the build passes", "no type errors to fix" */
function isNoun(before: string, said: string, after: string): boolean {
  return (
    (/^(?:lint|build|test) pass$/i.test(said) && /^ \w+s\b/.test(after)) ||
    /\b(?:checks|asserts|verifies|requires)(?: that)? (?:\w+ )?$/.test(before) ||
    /^types(?:cript)? pass(?:ed|es)? \w/i.test(said + after) ||
    (/^types are clean/i.test(said) && /the $/i.test(before)) ||
    (/^test\b/i.test(said) && /\byour (?:\w+ )?$/i.test(before)) ||
    /^ to fix/.test(after)
  );
}

function readScope(
  before: string,
  said: string,
  after: string,
): Pick<CheckClaim, "scope" | "names" | "count"> {
  const phraseBefore = (before.split(/[,:(]|\b(?:and|that|ran|with)\b/i).at(-1) ?? "").toLowerCase();
  const place = /\b(?:in|for|under) (?:the )?([\w./-]*[a-z][\w./-]*\w)/i.exec(said + after.slice(0, 60))?.[1];
  const words = [
    ...(phraseBefore.match(/[a-z][\w./-]*/g) ?? []).slice(-3),
    ...(place && !/^\d/.test(place) ? [place.toLowerCase()] : []),
  ].filter((word) => !general.has(word) && !cardinalValue(word));
  const stated = /^tests? (?:suites|modules|files)|^suites/i.test(said)
    ? undefined
    : counted.exec(before)?.[1];
  const later = countedAfter.exec(said + after.slice(0, 40));
  const number = stated ?? later?.[1] ?? later?.[2];
  const isSome =
    words.length > 0 ||
    /\b(?:both|these|those)\b/.test(phraseBefore) ||
    /\b(?:I|we) /.test(said) ||
    (/^\w+ pass$/.test(said) && /\ball $/i.test(before) && !/^(?:test|spec)/i.test(said)) ||
    (stated !== undefined && !/^\d/.test(stated));
  const whole = /\b(?:full|entire|whole|complete)\b/.test(phraseBefore)
    ? "suite"
    : /\b(?:all|every)\b/i.test(phraseBefore + said)
      ? "all"
      : "plain";
  return {
    scope: isSome ? "some" : whole,
    names: words.filter((word) => !vague.has(word)),
    count: number ? cardinalValue(number) : null,
  };
}
