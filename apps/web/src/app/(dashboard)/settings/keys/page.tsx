export { KeysScreen as default } from "@/features/settings/keys-screen";

export const metadata: { title: string } = { title: "API keys" };
