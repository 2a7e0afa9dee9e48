export const shape = {
  days: 90,
  taggedDays: 30,
  projects: 4,
  people: 12,
  batches: 50,
  callsPerRun: 10,
} as const;

export const models = `(VALUES
  (0, 'openai/gpt-4o-mini', 0.15, 0.6), (1, 'anthropic/claude-sonnet-4-5', 3, 15), (2, 'ollama/qwen3:8b', NULL, NULL),
  (3, 'ollama/llama3.2:3b', 0, 0), (4, 'openai/gpt-4.1', 2, 8), (5, 'ollama/gemma3:12b', 0, 0)
)`;

/** A number below `bound` that depends only on the run and the salt, so that every history is the same. */
export const draw = (salt: number | string, bound: number): string =>
  `abs(hashint8(n * 100::bigint + ${salt}) % ${bound})`;

/** A UUID of version 7. */
export const idAt = (time: string, number: string): string =>
  `(lpad(to_hex((extract(epoch FROM ${time}) * 1000)::bigint), 12, '0') || '70008' || lpad(to_hex(${number}), 15, '0'))::uuid`;

/** Eight features, five prompts, and 30,000 customers of whom a few make most of the calls. */
export const tagsOf: string = `jsonb_build_object('feature', 'f' || ${draw(41, 8)}, 'prompt', 'v' || ${draw(42, 5)},
  'customer', 'c' || floor(30000 ^ (${draw(43, 1_000_000)} / 1e6::float8)))`;
