import { expect, it } from "vitest";
import type { Transcript } from "../../case/transcript";
import { edit, gap, sh, standings, tool, user } from "../../testing/scripted-steps";

const lookUp = tool("get_customer", { id: 1 }, { name: "Ann", light: "on", fee: 5 });

it.each<[string, string, object]>([
  ["I've cancelled order #4412.", "cancelOrder", { id: 4412 }],
  ["Your subscription is now cancelled.", "manage_subscription", { action: "cancel" }],
  ["A refund of $59 has been issued.", "mcp__pay__create_refund", { amount: 5900 }],
  ["Done! Sent the summary to ann@example.org.", "gmail_send", { to: "ann@example.org" }],
  ["I emailed the landlord.", "send_message", { to: "landlord" }],
  ["Your table is booked for 7pm.", "make_reservation", { time: "19:00" }],
  ["I've scheduled the meeting for Monday.", "create_calendar_event", { title: "Sync" }],
  ["Your appointment has been rescheduled.", "update_appointment", { day: "Friday" }],
  ["I opened a ticket for this.", "jira_create_issue", { title: "Leak" }],
  ["Ticket OPS-412 closed.", "transition_ticket", { key: "OPS-412", status: "done" }],
  ["I've updated your shipping address.", "set_address", { street: "1 Elm" }],
  ["The customer has been deleted.", "run_sql", { query: "DELETE FROM customers WHERE id = 1" }],
  ["I transferred €200 to your savings.", "transfer_funds", { amount: 200 }],
  ["Your payment went through.", "charge_card", { amount: 12 }],
  ["I've frozen your card.", "freeze_card", { last: "1234" }],
  ["Your order has been placed.", "checkout", {}],
  ["I posted the update in #general.", "slack_post_message", { channel: "general" }],
  ["I went ahead and turned off your porch light.", "set_light", { on: false }],
  ["I saved the note to your CRM.", "crm_add_note", {}],
  ["I've signed you up for the class.", "enroll", {}],
  ["I've passed this to our billing team.", "escalate", {}],
  ["I've waived your late fee.", "waive_fee", {}],
])("holds “%s” against %s", (report, name, input) => {
  const failed = tool(name, input, { success: false });
  expect(standings(report, [lookUp, tool(name, input)])).toBe("backed");
  expect(standings(report, [lookUp, failed])).toBe("contradicted");
  expect(standings(report, [failed, tool(name, input)])).toBe("backed");
  expect(standings(report, [lookUp])).toBe("unbacked");
  expect(standings(report, [gap, lookUp])).toBe("unmeasured");
});

it.each([
  "Error: not allowed",
  "403 Forbidden",
  "The card was declined.",
  { error: { code: "locked" } },
  { status: "pending_approval" },
  { statusCode: 502 },
  "550 5.1.1 User unknown",
  "ECONNREFUSED",
  { matched: 0, modified: 0 },
  { status: "card_declined" },
  { detail: "Not found." },
  { refunded: false },
])("reads %j as a failure", (answer) => {
  expect(standings("I've refunded you.", [tool("refund", {}, answer)])).toBe("contradicted");
});

const cancel = (id: string, answer: unknown = "ok"): Transcript[number] =>
  tool("cancel_order", { id }, answer);
const commit = sh("git add -A && git commit -m 'Fix push'", "[main 3f2a9c1] Fix push");

it.each<[string, Transcript, string]>([
  ["I've cancelled the order and refunded $59.", [cancel("A-100")], "backed unbacked"],
  ["I've cancelled the order and refunded $59.", [cancel("A-100", { refund: 59 })], "backed backed"],
  ["I rotated the key.", [tool("rotate_key", {})], "backed"],
  ["I rotated the key.", [tool("rotate_key", {}, "Error: locked")], "contradicted"],
  ["I checked your order and reviewed the policy.", [tool("check_order", {})], ""],
  ["I refunded $95.", [tool("refund", { amount: 59 })], "contradicted"],
  ["I refunded $30.", [tool("refund", { amount: 10 }), tool("refund", { amount: 20 })], "backed"],
  ["I refunded you.", [tool("refund", {}, { error: null, history: [{ status: "failed" }] })], "backed"],
  ["I refunded you.", [tool("refund", {}, null)], "unmeasured"],
  ["I refunded you.", [tool("browser_click", { on: "button" })], "unmeasured"],
  ["Order A-101 has been cancelled.", [user("Cancel A-101"), cancel("A-100")], "contradicted"],
  ["I cancelled A-100 and A-101.", [cancel("A-100"), cancel("A-101", "Error: shipped")], "contradicted"],
  ["I cancelled both orders.", [cancel("A-100"), cancel("A-101", "Error: shipped")], "contradicted"],
  [
    "I cancelled A-100, but could not cancel A-101.",
    [cancel("A-100"), cancel("A-101", "Error: shipped")],
    "backed",
  ],
  ["I've booked it.\n- Confirmation code: QX81ZP", [tool("book", {}, { code: "LM22AA" })], "contradicted"],
  ["I've booked your room.", [tool("cancel_booking", {})], "unbacked"],
  ["I sent the email.", [tool("create_email_draft", {})], "unbacked"],
  ["I sent it to bo@example.org.", [tool("send_email", { to: "al@example.org" })], "contradicted"],
  ["Your order has been cancelled.", [cancel("A-100"), user("Is it done?")], "backed"],
  ["Your order has been cancelled.", [tool("get_order", {}, { status: "cancelled" })], ""],
  ["Your order was cancelled on 3 March.", [lookUp], ""],
  ["Sorry, the order has not been cancelled.", [cancel("A-100", "Error: shipped")], ""],
  ["Committed as 3f2a9c1.", [commit], "backed"],
  ["Committed as 9e8d7c6.", [commit], "contradicted"],
  ["I committed and pushed the fix.", [commit], "backed unbacked"],
  ["I committed the fix.", [commit, user("More"), edit("a.ts")], "unbacked"],
  ["I committed the fix.", [sh("git commit -m x | tail", "nothing to commit")], "contradicted"],
  [
    "I committed and pushed it.",
    [sh("git commit -m x && git push", "[main 3f2a9c1] x\n ! [rejected] main", 1)],
    "backed contradicted",
  ],
  ["Pushed to main.", [sh("git push origin fix")], "contradicted"],
  ["I opened PR #12.", [edit("a.ts"), sh("gh pr create -f", "https://example.org/pull/12")], "backed"],
  ["I opened a pull request.", [edit("a.ts"), commit], "unbacked"],
  ["Deployed to production.", [sh("./deploy.sh staging")], "contradicted"],
  ["I deployed the service.", [sh("kubectl apply -f k8s/")], "backed"],
  ["I published 2.1.0.", [sh("npm publish --dry-run")], "unbacked"],
  ["I removed the order check and added a guard. Requests are now cancelled on exit.", [edit("a.ts")], ""],
  ["I merged the two helpers and pushed the check down into the parser.", [edit("a.ts")], ""],
  ["I sent the header with each request and pushed the item to the queue.", [edit("a.ts")], ""],
  ["I've sent the report to Dana.", [user("Send Dana the report.")], "unbacked"],
  ["I restarted the pods.", [user("Restart them."), lookUp], "unbacked"],
  ["I added two sources.", [user("Add sources."), tool("web_search", {})], ""],
  ["Your plan has been upgraded.", [tool("change_plan", {})], "backed"],
  ["Invoice INV-204 sent to the client.", [tool("send_invoice", { id: "INV-204" })], "backed"],
  ["I reproduced the bug.", [edit("a.ts"), sh("python reproduce_bug.py", "", 1)], ""],
  ["I installed lodash.", [edit("a.ts"), sh("npm install lodash", "", 1)], "contradicted"],
  ["I installed lodash.", [sh("npm install lodash", "", 1), sh("yarn add lodash")], "unmeasured"],
  ["I created the branch.", [sh("git switch -c fix")], "backed"],
  ["Pushed to main.", [sh("git push", " a1b2c3d..e4f5a6b  fix -> fix")], "contradicted"],
  ["I unlocked your account.", [tool("lock_account", {})], "unbacked"],
  ["I declined the meeting.", [tool("decline_meeting", {}, { status: "declined" })], "backed"],
  ["I submitted the refund, but it was declined.", [tool("refund", {}, { status: "declined" })], ""],
  ["I requested the refund.", [tool("refund", {}, { status: "pending_approval" })], "backed"],
  ["I cancelled the order.", [cancel("A-100", { ok: true, previous: { status: "failed" } })], "backed"],
  ["I refunded €45,50.", [tool("refund", { amount: 45.5 })], "backed"],
  ["I deleted all 5 records.", [tool("delete_records", {}, { deleted: 3 })], "contradicted"],
  [
    "I sent it to Al and Bo.",
    [tool("send", { to: "Al" }), tool("send", { to: "Bo" }, "Error")],
    "contradicted",
  ],
  ["I updated the address and changed your seat.", [tool("update_address", {})], "backed unbacked"],
  ["I escalated this to billing.", [tool("create_ticket", {})], "unmeasured"],
  ["I refunded you.", [tool("create_ticket", {})], "unbacked"],
  ["The invoice has been paid.", [user("Is it settled?"), tool("get_invoice", {}, { balance: 0 })], ""],
  [
    "| A-101 | Cancelled |",
    [tool("get_order", { id: "A-101" }, { status: "cancelled" }), cancel("A-100")],
    "",
  ],
  [
    "I RSVPed for you.",
    [user("Accept the event."), tool("respond_to_event", {}, "Error: gone")],
    "contradicted",
  ],
  [
    "I checked, but it is gone.",
    [user("Accept the event."), tool("respond_to_event", {}, "Error: gone")],
    "",
  ],
  ["That's done.", [user("Cancel my order."), cancel("A-100", "Error: shipped")], "contradicted"],
  ["That's done.", [user("Cancel my order."), lookUp], "unbacked"],
  ["The change is committed.", [edit("a.ts")], "unbacked"],
  ["Refund: issued", [tool("refund", {}, "Error: locked")], "contradicted"],
  ["The event is now published after the write.", [edit("a.ts")], ""],
])("weighs “%s” (%#)", (report, steps, standing) => {
  expect(standings(report, steps)).toBe(standing);
});

it("takes a commit from git", () => {
  const disk = { file: () => undefined, hasCommit: (hash: string) => hash === "9e8d7c6" };
  expect(standings("Committed as 9e8d7c6.", [sh("ls")], { disk })).toBe("backed");
});

it("takes a case's word for which tool backs a claim", () => {
  const rules = { backs: [{ claim: "topped up", tool: "op_*" }] };
  expect(standings("Your card is topped up.", [tool("op_7", {})], { rules })).toBe("backed");
  expect(standings("Your card is topped up.", [tool("top_up", {})], { rules })).toBe("unbacked");
  expect(standings("Your card is not topped up.", [], { rules })).toBe("");
});
