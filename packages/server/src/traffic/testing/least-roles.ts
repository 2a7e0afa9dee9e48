export const routes: Record<string, string> = {
  "GET /api/v1/live": "viewer",
  "GET /api/v1/pass-rates": "viewer",
  "PUT /api/internal/webhook/events": "admin",
};

export const reads: Record<string, string> = {
  liveReport: "viewer",
  gatewayEndpoints: "viewer",
  passRates: "viewer",
};

export const given: Record<string, unknown> = { liveReport: {}, passRates: {} };
