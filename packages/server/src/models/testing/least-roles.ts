export const routes: Record<string, string> = {
  "POST /api/internal/models/pull": "admin",
  "POST /api/internal/endpoints": "admin",
  "PUT /api/internal/endpoints/:id": "admin",
  "DELETE /api/internal/endpoints/:id": "admin",
  "POST /api/internal/endpoints/:id/test": "admin",
  "POST /api/internal/endpoint-test": "admin",
  "POST /api/internal/services": "admin",
  "PUT /api/internal/services/:id": "admin",
  "DELETE /api/internal/services/:id": "admin",
  "POST /api/internal/service-test": "admin",
};

export const reads: Record<string, string> = { models: "viewer", endpoints: "admin", services: "admin" };

export const given: Record<string, unknown> = {};
