export const routes: Record<string, string> = {
  "GET /api/v1/suites": "viewer",
  "POST /api/v1/suites": "member",
  "GET /api/v1/suites/:id": "viewer",
  "GET /api/v1/suites/:id/export": "viewer",
  "GET /api/internal/suite": "viewer",
  "POST /api/internal/suites": "member",
  "POST /api/internal/suite-preview": "viewer",
  "PUT /api/internal/suites/:id/name": "member",
  "PUT /api/internal/suites/:id/project": "member",
  "PUT /api/internal/suites/:id/archived": "member",
  "PUT /api/internal/suites/:id/settings": "member",
  "PUT /api/internal/suites/:id/case": "member",
  "DELETE /api/internal/suites/:id/cases": "member",
  "POST /api/internal/suites/:id/import": "member",
  "POST /api/internal/suites/:id/restore": "member",
  "GET /api/internal/runs/:id/case": "member",
  "POST /api/internal/runs/:id/case": "member",
};

const head = { id: "01900000-0000-7000-8000-000000000000", version: 1, latest: 1, settings: {} };

export const given: Record<string, unknown> = {
  suites: {},
  suite: "x",
  suiteCases: head,
  suiteCase: head,
  suiteVersions: head,
  suiteChanges: head,
};

export const reads: Record<string, string> = Object.fromEntries(
  Object.keys(given).map((name) => [name, "viewer"]),
);
