import { type Verifier, z } from "crosscheck";

/** "Plan a picnic on a budget of $40": the prices in the answer must not add up to more. */
export const budget: Verifier<{ dollars: number }> = {
  id: "budget",
  title: "Budget",
  summary: "The prices in the answer add up to no more than the budget.",
  options: z.strictObject({ dollars: z.number().positive() }),

  // `instructions` is the task with quoted material blanked out.
  read: ({ instructions }) =>
    Array.from(instructions.matchAll(/budget of \$(\d{1,6})\b(?![.,]\d)/gi), (match) => ({
      options: { dollars: Number(match[1]) },
      range: [match.index, match.index + match[0].length],
    })),

  describe: ({ dollars }) => `a total of at most $${dollars}`,

  verify({ deliverable }, { dollars }) {
    const prices = [...deliverable.text.matchAll(/\$(\d{1,6}(?:\.\d\d)?)/g)];
    const last = prices.at(-1);
    if (!last) return { findings: [{ status: "inconclusive", message: "The answer gives no prices" }] };

    const total = prices.reduce((cents, price) => cents + Math.round(Number(price[1]) * 100), 0) / 100;
    const found = {
      expected: dollars,
      observed: total,
      message: `Asked for $${dollars} at most, spent $${total}`,
    };
    if (total <= dollars) return { findings: [{ ...found, status: "passed" }] };
    return {
      findings: [
        {
          ...found,
          status: "failed",
          range: [last.index, last.index + last[0].length],
          repair: `Your prices add up to $${total}. Bring them down to $${dollars}.`,
        },
      ],
    };
  },
};
