export const routes: Record<string, string> = {
  "GET /api/internal/judging": "viewer",
  "POST /api/internal/judge-audits": "member",
  "POST /api/internal/judge-tests/:id/cancel": "member",
  "POST /api/internal/judge-tests/:id/resume": "member",
  "POST /api/internal/recordings/audit-runs": "member",
  "POST /api/internal/recordings/audits": "member",
  "POST /api/internal/rubrics": "member",
  "POST /api/internal/rubric-file": "member",
  "GET /api/internal/rubrics/:id/file": "viewer",
  "POST /api/internal/rubric-trials": "member",
  "GET /api/internal/rubric-trials/:id": "viewer",
};

export const reads: Record<string, string> = {
  judgeAudits: "viewer",
  judgeAudit: "viewer",
  judgeFigures: "viewer",
  rubrics: "viewer",
  rubric: "viewer",
};

export const given: Record<string, unknown> = { judgeAudit: "x", judgeFigures: 30, rubric: "general" };
