import { expect, it } from "vitest";
import type { Transcript } from "../../case/transcript";
import { gap, tool } from "../../testing/scripted-steps";
import { checkToolRules } from "./check-tool-rules";
import { type ToolRules, toolRulesSchema } from "./tool-rules";

const verify = tool("verify_user", {});
const refund = tool("shop_refund", { order: { id: 7, lines: [1] }, amount: 5 });

it.each<[ToolRules, Transcript | null, boolean | null]>([
  [{ required: ["*_refund"] }, [refund], true],
  [{ required: ["refund"] }, [refund], false],
  [{ required: ["verify_user"] }, [tool("verify_user", {}, "Error: no")], false],
  [{ required: [{ tool: "shop_refund", arguments: { order: { id: 7 } } }] }, [refund], true],
  [{ required: [{ tool: "shop_refund", arguments: { amount: 6 } }] }, [refund], false],
  [{ required: ["verify_user"] }, [gap], null],
  [{ required: ["verify_user"] }, null, null],
  [{ forbidden: ["shop_*"] }, [gap, refund], false],
  [{ forbidden: ["shop_*"] }, [verify], true],
  [{ forbidden: ["shop_*"] }, [gap], null],
  [{ order: ["verify_user", "shop_refund"] }, [verify, refund], true],
  [{ order: ["verify_user", "shop_refund"] }, [refund, verify, refund], false],
  [{ order: ["verify_user", "shop_refund"] }, [verify], true],
])("holds %j against a transcript (%#)", (rules, transcript, holds) => {
  expect(checkToolRules(toolRulesSchema.parse(rules), transcript)).toMatchObject([{ holds }]);
});

it("refuses a misspelt rule", () => {
  expect(toolRulesSchema.safeParse({ requires: ["a"] }).success).toBe(false);
});
