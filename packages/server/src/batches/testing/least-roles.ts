export const routes: Record<string, string> = {
  "POST /api/v1/batches": "member",
  "POST /api/v1/runs/:id/case": "member",
  "GET /api/v1/batches": "viewer",
  "GET /api/v1/batches/:id": "viewer",
  "GET /api/v1/batches/:id/results": "viewer",
  "GET /api/v1/batches/:id/comparison": "viewer",
  "POST /api/v1/batches/:id/cancel": "member",
  "POST /api/v1/batches/:id/resume": "member",
  "POST /api/v1/batches/:id/retry": "member",
  "POST /api/v1/batches/:id/rerun": "member",
  "POST /api/internal/batches/:id/referee": "member",
};

export const reads: Record<string, string> = {
  batches: "viewer",
  batch: "viewer",
  batchDetail: "viewer",
  batchGrid: "viewer",
  comparison: "viewer",
  suitesRun: "viewer",
  history: "viewer",
};

export const given: Record<string, unknown> = {
  batches: {},
  batch: "x",
  batchDetail: "x",
  batchGrid: "x",
  comparison: {},
  history: {},
};
