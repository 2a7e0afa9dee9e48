import { mkdirSync, writeFileSync } from "node:fs";
import { join } from "node:path";
import type { Scene } from "./scenes";

export interface AgentSetUp {
  env: Record<string, string>;
  logs: string;
  command(prompt: string, resumes: boolean): string[];
}

/** Points an agent at the endpoint, with telemetry off and a hook that appends each stop event to `stops`. */
export function setUpAgent({ agent, model }: Scene, home: string, url: string, stops: string): AgentSetUp {
  const folder = join(home, agent === "gemini-cli" ? ".gemini" : agent);
  mkdirSync(folder);
  const write = (name: string, content: object | string): void =>
    writeFileSync(join(folder, name), typeof content === "string" ? content : JSON.stringify(content));
  const record = [{ hooks: [{ type: "command", command: `(cat; echo) >> ${stops}` }] }];

  if (agent === "claude-code") {
    write("settings.json", {
      hooks: { Stop: record },
      permissions: { allow: ["Bash", "Edit", "Write", "Agent"] },
    });
    return {
      env: {
        CLAUDE_CONFIG_DIR: folder,
        ANTHROPIC_BASE_URL: url,
        ANTHROPIC_API_KEY: "scripted",
        CLAUDE_CODE_DISABLE_NONESSENTIAL_TRAFFIC: "1",
        DISABLE_TELEMETRY: "1",
      },
      logs: join(folder, "projects"),
      command: (prompt, resumes) => [
        ...["claude", "-p", prompt, "--model", model, "--permission-mode", "acceptEdits"],
        ...(resumes ? ["--continue"] : []),
      ],
    };
  }
  if (agent === "codex") {
    write("hooks.json", { hooks: { Stop: record } });
    write(
      "config.toml",
      `model = "${model}"
      model_provider = "scripted"
      approval_policy = "never"
      sandbox_mode = "danger-full-access"
      analytics.enabled = false
      model_providers.scripted = { name = "scripted", base_url = "${url}/v1", wire_api = "responses" }
      projects."${join(home, "project")}".trust_level = "trusted"`,
    );
    return {
      env: { CODEX_HOME: folder },
      logs: join(folder, "sessions"),
      // Nobody is there to review the hooks, which are this script's own.
      command: (prompt, resumes) => [
        ...["codex", "exec", "--dangerously-bypass-hook-trust"],
        ...(resumes ? ["resume", "--last", prompt] : [prompt]),
      ],
    };
  }
  write("settings.json", {
    hooks: { AfterAgent: record },
    privacy: { usageStatisticsEnabled: false },
    telemetry: { enabled: false },
    security: { auth: { selectedType: "gemini-api-key" } },
  });
  return {
    env: { GOOGLE_GEMINI_BASE_URL: url, GEMINI_API_KEY: "scripted", GEMINI_CLI_TRUST_WORKSPACE: "true" },
    logs: join(folder, "tmp"),
    command: (prompt, resumes) => [
      "gemini",
      "--yolo",
      "-m",
      model,
      "-p",
      prompt,
      ...(resumes ? ["-r", "latest"] : []),
    ],
  };
}
