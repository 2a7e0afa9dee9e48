export const routes: Record<string, string> = {
  "GET /api/v1/projects/:id/live": "viewer",
  "PUT /api/v1/projects/:id/live": "admin",
};

export const reads: Record<string, string> = { liveSettings: "viewer" };
