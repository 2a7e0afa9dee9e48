export { AuditScreen as default } from "@/features/team/audit-screen";

export const metadata: { title: string } = { title: "Activity" };
