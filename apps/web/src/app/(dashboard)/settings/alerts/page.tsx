export { AlertsScreen as default } from "@/features/settings/alerts-screen";

export const metadata: { title: string } = { title: "Alerts" };
