export const routes: Record<string, string> = {
  "POST /api/internal/recordings": "member",
  "POST /api/internal/recordings/logs": "member",
  "POST /api/internal/recordings/runs": "member",
  "POST /api/internal/recordings/:id/close": "member",
};
