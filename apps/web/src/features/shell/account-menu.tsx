"use client";

import type { Actor } from "@crosscheck/server/platform/actor";
import { Check, LogOut, Monitor, Moon, Sun } from "lucide-react";
import { useRouter } from "next/navigation";
import { DropdownMenu } from "radix-ui";
import type { ReactNode } from "react";
import { api, send } from "@/host/api";
import type { Theme } from "./current-theme";

const themes = [
  { value: "system", label: "System theme", Icon: Monitor },
  { value: "light", label: "Light", Icon: Sun },
  { value: "dark", label: "Dark", Icon: Moon },
];

export function AccountMenu({ actor, theme }: { actor: Actor; theme: Theme }): ReactNode {
  const router = useRouter();
  const setTheme = (value: string): void => {
    // biome-ignore lint/suspicious/noDocumentCookie: the Cookie Store API is missing on plain HTTP
    document.cookie = `crosscheck-theme=${value}; path=/; max-age=31536000; samesite=lax`;
    router.refresh();
  };
  const signOut = (): Promise<unknown> =>
    send(api.internal["sign-out"].$post()).finally(() => location.assign("/sign-in"));
  return (
    <DropdownMenu.Root>
      <DropdownMenu.Trigger className="flex min-w-0 items-center gap-2 rounded-md px-2 py-1.5 text-left text-sm hover:bg-sunken">
        <span
          aria-hidden
          className="grid size-6 shrink-0 place-items-center rounded-full bg-accent-soft text-xs font-semibold text-accent uppercase"
        >
          {[...actor.name][0]}
        </span>
        <span className="max-w-32 truncate">{actor.name}</span>
      </DropdownMenu.Trigger>
      <DropdownMenu.Portal>
        <DropdownMenu.Content className="menu" align="start" sideOffset={4} collisionPadding={8}>
          <DropdownMenu.Label className="px-2 py-1.5 text-xs text-muted">
            {actor.email} · {actor.role}
          </DropdownMenu.Label>
          <DropdownMenu.RadioGroup value={theme} onValueChange={setTheme}>
            {themes.map(({ value, label, Icon }) => (
              <DropdownMenu.RadioItem key={value} value={value} className="menu-item">
                <Icon className="size-3.5" /> {label}
                <DropdownMenu.ItemIndicator className="ml-auto">
                  <Check className="size-3.5" />
                </DropdownMenu.ItemIndicator>
              </DropdownMenu.RadioItem>
            ))}
          </DropdownMenu.RadioGroup>
          <DropdownMenu.Separator className="my-1 border-t" />
          <DropdownMenu.Item className="menu-item" onSelect={signOut}>
            <LogOut className="size-3.5" /> Sign out
          </DropdownMenu.Item>
        </DropdownMenu.Content>
      </DropdownMenu.Portal>
    </DropdownMenu.Root>
  );
}
