"use client";

import clsx from "clsx";
import { Menu, X } from "lucide-react";
import { type ReactNode, useState } from "react";
import { Button } from "@/ui/button";
import { Link } from "@/ui/link";
import { Logo } from "@/ui/logo";
import { Navigation } from "./navigation";

/** On a narrow screen it is a bar at the top, with the navigation behind a button. */
export function Sidebar({ canRun, account }: { canRun: boolean; account: ReactNode }): ReactNode {
  const [open, setOpen] = useState(false);
  const go = (): void => {
    setOpen(false);
    // The next Tab then enters the page, and not the rest of the navigation.
    document.getElementById("content")?.focus({ preventScroll: true });
  };
  return (
    <div className="border-b bg-surface md:border-r md:border-b-0">
      <header className="flex flex-wrap items-center gap-1 p-2 md:sticky md:top-0 md:h-dvh md:flex-col md:flex-nowrap md:items-stretch md:p-3">
        <Link href="/" onClick={go} className="flex rounded-md px-2 py-1.5 max-md:mr-auto md:mb-3">
          <Logo />
        </Link>
        <Button
          variant="quiet"
          label="Menu"
          aria-expanded={open}
          className="order-1 size-9! md:hidden [&_svg]:size-5!"
          onClick={() => setOpen(!open)}
        >
          {open ? <X /> : <Menu />}
        </Button>
        <div className={clsx("max-md:order-2 max-md:w-full md:flex-1", !open && "max-md:hidden")}>
          <Navigation canRun={canRun} onGo={go} />
        </div>
        {account}
      </header>
    </div>
  );
}
