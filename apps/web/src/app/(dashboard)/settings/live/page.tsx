export { LiveSettingsScreen as default } from "@/features/settings/live-settings-screen";

export const metadata: { title: string } = { title: "Live traffic settings" };
