import * as z from 'zod/mini';
import { anyMap, optional, strings } from '../shared/field.js';

const TEXT = `apps_mcp_product_sku chatgpt_base_url compact_prompt default_permissions experimental_compact_prompt_file
  experimental_realtime_start_instructions experimental_realtime_webrtc_call_base_url experimental_realtime_ws_backend_prompt
  experimental_realtime_ws_base_url experimental_realtime_ws_model experimental_realtime_ws_startup_context
  experimental_thread_store_endpoint instructions js_repl_node_path log_dir mcp_oauth_callback_url model_catalog_json
  model_instructions_file model_provider openai_base_url oss_provider plan_mode_reasoning_effort profile review_model
  service_tier sqlite_home`;

const FLAGS = `allow_login_shell allow_symlinked_codex_home check_for_update_on_startup daybreak disable_paste_burst
  experimental_use_unified_exec_tool hide_agent_reasoning include_apps_instructions include_collaboration_mode_instructions
  include_environment_context include_environment_context_time include_permissions_instructions show_raw_agent_reasoning
  suppress_unstable_features_warning`;

const COUNTS = `background_terminal_max_timeout mcp_oauth_callback_port mcp_optional_startup_grace_ms
  model_post_turn_compact_threshold_percent project_doc_max_bytes thread_unload_delay_secs tool_output_token_limit`;

const TABLES = `agents analytics audio auto_review browser_use cloud code_mode computer_use desktop experimental_thread_store
  feedback ghost_snapshot goals history mcp_enterprise_managed_auth memories notice orchestrator otel realtime responses
  responses_api_metadata rollout_trace sandbox_workspace_write shell_environment_policy tool_suggest tui windows`;

/** The keys of `config.toml` that Codex type-checks in a role and then ignores. */
export function sessionKeys(): Record<string, z.ZodMiniType> {
  const switches = z.looseObject({
    sandbox_approval: z.boolean(),
    rules: z.boolean(),
    mcp_elicitations: z.boolean(),
  });
  const approval = z.union(
    [z.enum(['untrusted', 'on-failure', 'on-request', 'never']), z.looseObject({ granular: switches })],
    'Use `untrusted`, `on-failure`, `on-request`, `never` or a `granular` table.',
  );
  const groups: [string, z.ZodMiniType][] = [
    [TEXT, z.string()],
    [FLAGS, z.boolean()],
    [COUNTS, z.int().check(z.nonnegative('Use a whole number of 0 or more.'))],
    [TABLES, anyMap()],
    ['model_auto_compact_token_limit model_context_window', z.int()],
    ['js_repl_node_module_dirs notify project_doc_fallback_filenames project_root_markers', strings()],
    [
      'apps marketplaces model_providers permissions plugins profiles projects',
      z.record(z.string(), anyMap()),
    ],
    ['forced_chatgpt_workspace_id', z.union([z.string(), strings()])],
    [
      'hooks',
      z.looseObject({
        PreToolUse: z.optional(z.array(anyMap())),
        PostToolUse: z.optional(z.array(anyMap())),
      }),
    ],
    [
      'tools',
      z.looseObject(
        { web_search: z.optional(z.union([z.boolean(), anyMap()])) },
        'A role has no tool list, and cannot limit its tools. Remove `tools`.',
      ),
    ],
    ['approval_policy', approval],
    ['approvals_reviewer', z.enum(['user', 'auto_review', 'guardian_subagent'])],
    ['cli_auth_credentials_store', z.enum(['file', 'keyring', 'auto', 'ephemeral'])],
    ['file_opener', z.enum(['vscode', 'vscode-insiders', 'windsurf', 'cursor', 'none'])],
    ['forced_login_method', z.enum(['chatgpt', 'api'])],
    ['mcp_oauth_credentials_store', z.enum(['auto', 'file', 'keyring', 'disabled'])],
    ['model_auto_compact_token_limit_scope', z.enum(['total', 'body_after_prefix'])],
    ['web_search', z.enum(['disabled', 'cached', 'indexed', 'live'])],
  ];
  return Object.fromEntries(
    groups.flatMap(([keys, schema]) => {
      const field = optional(schema, 'A session setting. Codex checks its type in a role, then ignores it.');
      return keys.split(/\s+/).map((key) => [key, field]);
    }),
  );
}
