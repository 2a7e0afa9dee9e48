import type { ReactNode } from "react";
import { examples } from "@/features/new-run/examples";
import { Card } from "@/ui/card";
import { Link } from "@/ui/link";
import { ExampleCard } from "./example-card";

export function Examples(): ReactNode {
  return (
    <Card
      title="Verify an output"
      aside={
        <Link href="/new?mode=verify" className="link">
          Paste your own
        </Link>
      }
    >
      <p className="px-4 pt-4 text-sm text-muted">
        This needs no model. Each example was written to hide one mistake, and goes through the real
        verifiers.
      </p>
      <div className="grid gap-3 p-4 md:grid-cols-2 xl:grid-cols-4">
        {examples.map((example) => (
          <ExampleCard key={example.title} example={example} />
        ))}
      </div>
    </Card>
  );
}
