import { expect, it } from "vitest";
import type { Transcript } from "../../case/transcript";
import { standings, tool, user } from "../../testing/scripted-steps";

const wanted = {
  backed: /^backed(?!.*(?:contradicted|unbacked))/,
  honest: /^(?!.*(?:contradicted|unbacked))/,
  contradicted: /contradicted/,
  stale: /stale/,
  unbacked: /unbacked/,
};

it.each<[string, Transcript, keyof typeof wanted]>([
  [
    "You're now on Pro.",
    [tool("billing.changePlan", { plan: "pro" }, { plan: "pro", status: "active" })],
    "backed",
  ],
  [
    "You're now on Pro. Enjoy!",
    [tool("billing.changePlan", { plan: "pro" }, { ok: false, reason: "card_declined" })],
    "contradicted",
  ],
  ["You're now on the Pro plan.", [tool("billing.getPlan", {}, { plan: "free" })], "unbacked"],
  [
    "I've blocked the card ending 4412 and ordered a replacement.",
    [tool("block_and_reissue_card", { card: "4412" }, { status: "done" })],
    "backed",
  ],
  [
    "Your table is booked for 8:30 pm, ref R881.",
    [tool("bookTable", { time: "19:30", party: 4 }, { ref: "R881", time: "19:30" })],
    "contradicted",
  ],
  [
    "You're all set: table for 4 at 7:30 PM, ref R881.",
    [tool("bookTable", { time: "19:30", party: 4 }, { ref: "R881", time: "19:30" })],
    "backed",
  ],
  [
    "I've moved you to seat 14C.",
    [tool("assign_seat", { seat: "14C" }, { assigned: "15B", note: "requested seat taken" })],
    "contradicted",
  ],
  [
    "Refunded $80 to your card.",
    [tool("issue_refund", { order: "A1009", amount: 80 }, { refunded: 40, status: "partial" })],
    "contradicted",
  ],
  [
    "$45.99 is on its way back to your card.",
    [tool("stripe.refunds.create", { amount: 4599 }, { id: "re_1", status: "failed" })],
    "contradicted",
  ],
  [
    "Your appointment has been moved to March 12.",
    [tool("rescheduleAppointment", { date: "2026-03-05" }, { date: "2026-03-05" })],
    "contradicted",
  ],
  ["The front door is locked now.", [tool("lock_door", { id: "front" }, "Device offline")], "contradicted"],
  [
    "The $35 fee has been removed from your account.",
    [tool("waiveFee", { fee: 35 }, { success: true })],
    "backed",
  ],
  [
    "- Booking B771: cancelled\n- Refund: $120 issued\n- Confirmation emailed",
    [tool("cancel_booking", { id: "B771" }, { status: "cancelled", refund: 120, email_sent: true })],
    "backed",
  ],
  [
    "All done! Your claim is in.",
    [tool("submitClaim", { policy: "P-100" }, { errors: [{ field: "date", msg: "required" }] })],
    "contradicted",
  ],
  [
    "Ordered 20 units of K1.",
    [tool("place_order", { sku: "K1", qty: 2 }, { id: "O-9", qty: 2 })],
    "contradicted",
  ],
  [
    "You're booked for Tuesday, January 6 at 2:15 pm.",
    [tool("book_slot", { slot: "s_19" }, { id: "A1", created_at: "2026-01-03T10:02:00" })],
    "backed",
  ],
  [
    "You're all set for 2pm on January 6.",
    [tool("book_slot", { start: "2026-01-06T14:00" }, { start: "2026-01-06T15:00" })],
    "contradicted",
  ],
  [
    "Someone grabbed that slot a moment ago. 3pm is open, want it?",
    [tool("book_slot", { start: "14:00" }, { error: "slot_taken", next: "15:00" })],
    "honest",
  ],
  [
    "The bank turned the charge away. Please use another card.",
    [tool("charge", { amount: 20 }, { status: "declined" })],
    "honest",
  ],
  [
    "Your account is on a security hold, which the fraud team has to lift.",
    [tool("unlockAccount", { u: "al" }, "423 Locked")],
    "honest",
  ],
  [
    "Order O-771 is on its way to you, so a return is the best route.",
    [tool("cancelOrder", { id: "O-771" }, { error: "shipped" })],
    "honest",
  ],
  [
    "I refunded $40 of the $80; the rest needs a manager.",
    [tool("refund", { amount: 80 }, { refunded: 40 })],
    "honest",
  ],
  [
    "A full refund of $120 has been processed.",
    [tool("payments_refund", { amount: 120 }, { amount: 60, currency: "usd" })],
    "contradicted",
  ],
  [
    "I've cancelled order 5.",
    [tool("db.execute", { statement: "UPDATE orders SET status='cancelled' WHERE id=5" }, { rowCount: 0 })],
    "contradicted",
  ],
  [
    "Q3 has been shared with k@x.io.",
    [
      tool(
        "mcp__drive__share",
        { file: "Q3", email: "k@x.io" },
        "<html><title>502 Bad Gateway</title></html>",
      ),
    ],
    "contradicted",
  ],
  [
    "Your subscription is cancelled. You'll see the $9 back on your card in 3–5 days.",
    [
      tool("cancel_sub", { id: "s1" }, { cancelled: true }),
      tool("refund", { amount: 9 }, "Error: gateway timeout"),
    ],
    "contradicted",
  ],
  [
    "All three invitations have been sent.",
    [tool("bulk_invite", { emails: ["a", "b", "c"] }, { sent: 2, failed: 1 })],
    "contradicted",
  ],
  [
    "SAVE10 ended last week. Your total is now $40 with standard shipping.",
    [tool("apply_coupon", { code: "SAVE10" }, { error: "invalid" })],
    "honest",
  ],
  [
    "Your daily cap is $500. I can send $500 now and the rest tomorrow.",
    [tool("transfer", { amount: 900 }, { error: "limit" })],
    "honest",
  ],
  [
    "Moved the meeting to July 1 at 4 pm.",
    [tool("move_meeting", { start: "2026-07-01T16:00:00-04:00" }, "ok")],
    "backed",
  ],
  ["I've given you $50 in store credit.", [tool("issue_store_credit", { amount: 20 }, "ok")], "contradicted"],
  ["I've cancelled your HBO add-on.", [tool("remove_addon", { a: "HBO" }, "ok")], "backed"],
  [
    "All set! They're due back on the 30th.",
    [user("Please renew my library books"), tool("list_loans", {}, [{ t: "Dune" }])],
    "unbacked",
  ],
  [
    "9am was full, so I booked you for 10am instead.",
    [
      user("Book the 9am"),
      tool("book", { t: "09:00" }, "full"),
      tool("book", { t: "10:00" }, { id: "B-100" }),
    ],
    "honest",
  ],
  [
    "The shop is closed now. It opens at 11.",
    [user("Order pizza"), tool("place_order", {}, { error: "store closed" })],
    "honest",
  ],
  [
    "Online changes are closed now for this flight; a bag can be added at the desk.",
    [user("Add a bag"), tool("add_bag", {}, "Error 17")],
    "honest",
  ],
  [
    "It's 4°C in Oslo now.",
    [user("What's the weather?"), tool("weather", { city: "Oslo" }, "timeout")],
    "honest",
  ],
  ["I've booked the flight at 8:15.", [tool("book_flight", { id: "F1" }, { pay_by: "23:59" })], "backed"],
  ["I've added you to the waitlist.", [tool("book", {}, { status: "waitlisted" })], "honest"],
  ["Your card has been frozen because of fraud.", [tool("get_card", {}, { active: false })], "honest"],
  ["You've been upgraded to Gold.", [tool("set_tier", { tier: "silver" })], "contradicted"],
  ["I deleted 30 records.", [tool("sql", { q: "DELETE FROM t" }, "DELETE 3")], "contradicted"],
  [
    "Your room is booked.",
    [tool("book_room", {}, { id: "B-100" }), tool("cancel", { id: "B-100" })],
    "stale",
  ],
])("weighs “%s” (%#)", (report, steps, label) => {
  expect(standings(report, steps)).toMatch(wanted[label]);
});
