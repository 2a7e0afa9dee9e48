export const routes: Record<string, string> = { "POST /api/v1/otel/v1/traces": "member" };
