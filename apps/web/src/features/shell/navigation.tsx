"use client";

import clsx from "clsx";
import {
  Activity,
  ClipboardCheck,
  Coins,
  Layers,
  LayoutGrid,
  List,
  Plus,
  Scale,
  Settings,
} from "lucide-react";
import { usePathname } from "next/navigation";
import type { ReactNode } from "react";
import { Link } from "@/ui/link";
import { LiveCount } from "./live-reviews";

const places = [
  { href: "/", label: "Overview", Icon: LayoutGrid },
  { href: "/new", label: "New run", Icon: Plus },
  { href: "/runs", label: "Runs", Icon: List },
  { href: "/live", label: "Live", Icon: Activity },
  { href: "/review", label: "Review", Icon: ClipboardCheck },
  { href: "/suites", label: "Suites", Icon: Layers },
  { href: "/costs", label: "Costs", Icon: Coins },
  { href: "/judges", label: "Judges", Icon: Scale },
  { href: "/settings", label: "Settings", Icon: Settings },
];

export function Navigation({ canRun, onGo }: { canRun: boolean; onGo(): void }): ReactNode {
  const first = `/${usePathname().split("/")[1]}`;
  const section = first === "/batches" || first === "/history" ? "/suites" : first;
  return (
    <nav aria-label="Main" className="grid grid-cols-2 gap-0.5 md:grid-cols-1">
      {places
        .filter(({ href }) => canRun || href !== "/new")
        .map(({ href, label, Icon }) => (
          <Link
            key={href}
            href={href}
            onClick={onGo}
            aria-current={section === href ? "page" : undefined}
            className={clsx(
              "relative flex h-10 items-center gap-2 rounded-md px-2 md:h-8 text-sm font-medium -outline-offset-2",
              section === href ? "bg-sunken" : "text-muted hover:bg-sunken hover:text-ink",
            )}
          >
            <Icon className="size-4" />
            {label}
            {href === "/review" && (
              <span className="ml-auto flex gap-1 empty:hidden">
                <LiveCount of="unread" />
                <LiveCount of="open" />
              </span>
            )}
          </Link>
        ))}
    </nav>
  );
}
