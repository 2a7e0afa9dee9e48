export { LiveScreen as default } from "@/features/traffic/live-screen";

export const metadata: { title: string } = { title: "Live" };
