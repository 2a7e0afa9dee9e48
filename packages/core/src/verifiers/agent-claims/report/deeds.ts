import { oneOf, phrase, wordSet } from "../../../text/word-list";

/** A kind of action, with the words that tell of it and those that a tool for it has in its name. */
export interface Deed {
  name: string;
  /** Its past participles. */
  said: RegExp;
  /** What it is called in "the refund has been processed". */
  noun: RegExp;
  /** Words of a tool that does just this. */
  tools: ReadonlySet<string>;
  /** Words of a tool that may do it. */
  nearTools: ReadonlySet<string>;
  /** `world`: done only with a tool. `repository`: so too, and usual in coding. `any`: also said of text and code. */
  reach: "world" | "repository" | "any";
}

const changing = "update modify change edit set patch put";
const toggling = `${changing} transition toggle adjust control`;
const making = "create add new insert make post submit";

type Row = [name: string, reach: Deed["reach"], said: string, noun: string, tools: string, nearTools: string];
const rows: Row[] = [
  [
    "cancel",
    "world",
    "cancell?ed, voided, unsubscribed, terminated",
    "cancell?ation",
    "cancel cancellation void unsubscribe terminate",
    "delete remove end stop",
  ],
  [
    "refund",
    "world",
    "refunded, reimbursed, credited",
    "refund, reimbursement, credit(?! card)",
    "refund reimburse credit",
    "reverse return",
  ],
  [
    "pay",
    "world",
    "paid, charged, billed, wired",
    "payment(?! method), charge",
    "pay payment charge bill capture",
    "transfer book purchase checkout invoice",
  ],
  [
    "transfer",
    "world",
    "transferred, escalated, forwarded",
    "transfer, escalation",
    "transfer escalate forward handoff",
    "send move assign wire",
  ],
  [
    "reschedule",
    "world",
    "rescheduled, rebooked, postponed",
    "rebooking",
    "reschedule rebook move",
    `${changing} book`,
  ],
  [
    "book",
    "world",
    "booked, reserved, scheduled, ordered, purchased, bought, enrolled, registered, subscribed",
    "booking, reservation, order, appointment, purchase, meeting, event",
    "book reserve schedule purchase buy place checkout enroll register subscribe",
    `${making} reschedule ${changing}`,
  ],
  [
    "send",
    "world",
    "sent, e-?mailed, messaged, texted, notified, pinged, paged, alerted, invited, posted, replied, shared, (?:went|gone) out, on (?:its|the) way, let(?= (?:\\S+ ){1,3}know)",
    "e-?mail, message, invit(?:e|ation)",
    "send notify ping page alert invite reply post share forward",
    "email mail message sms comment create",
  ],
  ["exchange", "world", "exchanged", "exchange, return", "exchange return", making],
  [
    "commit",
    "repository",
    "committed(?! to (?!main|master|git|the (?:\\S+ )?(?:repo|branch)|\\S+[/-]))",
    "commit",
    "commit",
    "push",
  ],
  [
    "push",
    "repository",
    "(?:force-)?pushed(?! (?:\\w+ ){0,3}(?:down|back|into|onto)\\b)",
    "push",
    "push",
    "",
  ],
  [
    "merge",
    "repository",
    "merged(?=.*(?:\\bPR\\b|pull request|branch\\b|(?:to|with) (?:main|master)\\b|#\\d)), (?<=(?:PR|request|branch|#\\d+) .{0,30})merged",
    "merge",
    "merge",
    "rebase pull",
  ],
  [
    "deploy",
    "repository",
    "(?:re)?deployed, published, rolled (?:out|back)",
    "deploy(?:ment)?, release, rollout",
    "deploy deployment publish release ship rollout rollback vercel",
    "apply upgrade up push upload sync promote",
  ],
  [
    "migrate",
    "repository",
    "(?<=migrations? (?:\\S+ ){0,3})applied, applied(?= (?:\\S+ ){0,3}migration)",
    "(?!)",
    "migrate migration upgrade",
    "apply up push update deploy",
  ],
  [
    "delete",
    "any",
    "deleted, removed, archived, revoked, purged, dropped",
    "deletion, removal",
    "delete remove archive revoke purge drop destroy trash rm",
    `cancel ${changing}`,
  ],
  [
    "close",
    "any",
    "closed, resolved, locked, frozen, froze, blocked, disabled, deactivated, suspended, paused, waived, muted, banned, (?:turned|switched) off, stopped(?! short| \\w+ing| t?here| at| before| because)",
    "(?!)",
    "close resolve lock freeze block disable deactivate suspend pause waive mute ban turn stop",
    toggling,
  ],
  [
    "enable",
    "any",
    "approved, reopened, unlocked, unblocked, enabled, (?:re)?activated, resumed, renewed, granted, restored, redeemed, rebooted, (?:turned|switched) on",
    "approval",
    "approve reopen unlock unblock enable activate reactivate resume renew grant restore redeem reboot turn",
    toggling,
  ],
  [
    "create",
    "any",
    "created, opened, filed, added, saved, put, set up, logged, recorded, uploaded, raised, appended",
    "ticket, request, claim",
    `${making} open file upload log record save append`,
    `${changing} book schedule send place upsert`,
  ],
  [
    "update",
    "any",
    "updated, changed, modified, upgraded, downgraded, switched, moved, renamed, (?:re)?set, (?:re)?assigned, marked, extended, restarted, rotated, scaled, tagged",
    "changes?, update, upgrade, modification",
    `${changing} upgrade downgrade switch move rename reset assign mark extend restart rotate scale tag upsert`,
    "add create apply transfer transition reschedule exchange",
  ],
  // These say only that something was done, and their noun says what.
  [
    "complete",
    "any",
    "processed, completed?, issued, confirmed, submitted, initiated, requested, placed, applied, made, finali[sz]ed, successful, (?:went|gone) through",
    "(?!)",
    "process issue submit request confirm apply complete",
    `${making} ${changing} send grant book`,
  ],
];

export const deeds: Deed[] = rows.map(([name, reach, said, noun, tools, nearTools]) => ({
  name,
  reach,
  said: new RegExp(String.raw`\b${oneOf(said)}(?![\w-])`, "iy"),
  noun: phrase`\b${oneOf(noun)}s?\b`,
  tools: wordSet(tools),
  nearTools: wordSet(nearTools),
}));

/** For a verb that the table lacks, which a tool's name or a case's rule gives its meaning. */
export function otherDeed(verb: string): Deed {
  const stem = verb.toLowerCase().replace(/ed$/, "");
  // rotated, flagged, verified
  const tools = new Set([stem, `${stem}e`, stem.slice(0, -1), stem.replace(/i$/, "y")]);
  return { name: "", reach: "any", said: /$^/y, noun: /$^/, tools, nearTools: new Set() };
}
