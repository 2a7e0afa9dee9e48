export const routes: Record<string, string> = {
  "GET /api/v1/metrics": "viewer",
  "POST /api/internal/prune": "admin",
};
