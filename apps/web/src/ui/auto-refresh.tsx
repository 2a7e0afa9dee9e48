"use client";

import { useRouter } from "next/navigation";
import { useEffect, useTransition } from "react";
import { untilConnected } from "@/host/connection";

/** Reads the page again, a while after each reading, for as long as it is rendered and in view. */
export function AutoRefresh({ seconds }: { seconds: number }): null {
  const router = useRouter();
  const [reading, startReading] = useTransition();
  useEffect(() => {
    if (reading) return;
    let wanted = true;
    // The router would leave the page for a proxy's answer that the server is away.
    const read = () => untilConnected().then(() => wanted && startReading(router.refresh));
    const timer = setInterval(() => document.hidden || read(), seconds * 1000);
    return () => {
      wanted = false;
      clearInterval(timer);
    };
  }, [router, seconds, reading]);
  return null;
}
