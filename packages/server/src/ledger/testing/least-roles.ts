export const routes: Record<string, string> = {
  "GET /api/v1/costs": "viewer",
  "GET /api/v1/calls": "viewer",
  "GET /api/v1/tags": "viewer",
  "GET /api/v1/calls/export": "viewer",
  "POST /api/v1/runs/:id/resume": "member",
  "POST /api/internal/projects/:id/resume": "member",
  "POST /api/internal/budgets/:id/release": "admin",
  "DELETE /api/internal/prices/:id": "admin",
  "PUT /api/internal/prices": "admin",
  "POST /api/internal/prices/earlier": "admin",
  "PUT /api/internal/projects/:id/budget": "admin",
};

export const reads: Record<string, string> = {
  costs: "viewer",
  calls: "viewer",
  tags: "viewer",
  prices: "viewer",
  pricesOf: "viewer",
  hostedModels: "viewer",
  projectBudgets: "viewer",
  runSpending: "viewer",
};

export const given: Record<string, unknown> = { costs: {}, calls: {}, pricesOf: [] };
