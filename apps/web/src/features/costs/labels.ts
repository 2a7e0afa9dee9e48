export const stageLabels: Record<string, string> = {
  plan: "Planning",
  produce: "First drafts",
  repair: "Repairs",
  revise: "Revisions",
  judge: "Judging",
  embed: "Embeddings",
  estimate: "Token estimates",
};

export const purposeLabels: Record<string, string> = {
  work: "Runs",
  audit: "Judge audits",
  trial: "Trials of rubrics, cases and services",
  referee: "Referees",
  live: "Live traffic and agents' logs",
};
