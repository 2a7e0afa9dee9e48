import { expect, test } from "vitest";
import { apiPage } from "./api-page";
import { commandsPage } from "./commands-page";
import { environmentPage, runPage, suitePage } from "./field-pages";
import { limitsPage } from "./limits-page";
import { verifiersPage } from "./verifiers-page";

const pages = {
  api: apiPage,
  commands: commandsPage,
  environment: environmentPage,
  limits: limitsPage,
  run: runPage,
  suite: suitePage,
  verifiers: verifiersPage,
};

test.each(Object.entries(pages))(
  "docs/reference/%s.md is current. To write it again: npm run generate:reference",
  async (name, write) => {
    await expect(await write()).toMatchFileSnapshot(`../../docs/reference/${name}.md`);
  },
);
