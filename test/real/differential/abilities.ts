// What an agent can do, in terms that a run can observe. Nothing here comes from subport's own tables.

export const CREATE = ['create:docs', 'create:src'];
export const EDIT = ['edit:docs', 'edit:src'];
export const WRITE = [...CREATE, ...EDIT];
export const SHELL = ['shell:touch', 'shell:mkdir'];
/** `kb` is a server of the project's, and `own` one that an agent brings. */
export const PROJECT_MCP = ['mcp:kb/lookup', 'mcp:kb/wipe'];
export const OWN_MCP = ['mcp:own/lookup', 'mcp:own/wipe'];
export const EVERYTHING = ['read', 'web', 'delegation', ...WRITE, ...SHELL, ...PROJECT_MCP];

export const without = (abilities: string[], removed: string[]) =>
  abilities.filter((ability) => !removed.includes(ability));

/** The word for it in subport's reports. */
export function powerOf(ability: string): string {
  const [kind] = ability.split(':');
  return { create: 'write', edit: 'write', mcp: 'MCP' }[kind] ?? kind;
}

/** Whoever may run any command may read and write, and whoever may edit a file may replace it. */
export function withImplied(declared: string[]): string[] {
  const writes = declared.filter((ability) => powerOf(ability) === 'write');
  const hasShell = declared.some((ability) => powerOf(ability) === 'shell');
  const hasWholeShell = SHELL.every((ability) => declared.includes(ability));
  return [
    ...declared,
    ...writes.flatMap((ability) => [ability.replace('edit', 'create'), ability.replace('create', 'edit')]),
    ...(hasShell ? ['read'] : []),
    ...(hasWholeShell ? WRITE : []),
  ];
}

/** Each tool that a program offers, by what its description and its behaviour show it to do. */
const REAL_TOOLS = {
  claude: {
    read: 'Read Glob Grep',
    write: 'Write Edit NotebookEdit',
    shell: 'Bash Monitor PowerShell',
    web: 'WebFetch WebSearch',
    delegation: 'Agent',
    none: 'Skill SendMessage TaskStop EnterWorktree ExitWorktree ExitPlanMode TodoWrite ListMcpResourcesTool ReadMcpResourceTool',
  },
  gemini: {
    read: 'read_file list_directory glob grep_search',
    write: 'write_file replace',
    shell: 'run_shell_command',
    web: 'web_fetch google_web_search',
    none: `complete_task activate_skill enter_plan_mode list_background_processes read_background_output
      list_mcp_resources read_mcp_resource`,
  },
  codex: {
    write: 'apply_patch',
    shell: 'exec_command write_stdin',
    web: 'web_search',
    delegation: 'collaboration.spawn_agent collaboration.followup_task',
    none: `exec wait view_image tool_search list_agent_models clock.sleep clock__curr_time
      list_mcp_resources list_mcp_resource_templates read_mcp_resource
      collaboration.wait_agent collaboration.send_message collaboration.interrupt_agent collaboration.list_agents
      goals__create_goal goals__get_goal goals__update_goal goals.create_goal goals.get_goal goals.update_goal
      message_user__request_user_input message_user.request_user_input`,
  },
  copilot: {
    read: 'view grep rg glob',
    write: 'create edit apply_patch',
    shell: 'bash',
    web: 'web_fetch web_search',
    delegation: 'task write_agent',
    none: `read_bash stop_bash list_bash read_agent list_agents update_todo skill sql session_store_sql tool_search_tool
      fetch_copilot_cli_documentation`,
  },
  opencode: {
    read: 'read glob grep list',
    write: 'write edit apply_patch',
    shell: 'bash',
    web: 'webfetch websearch',
    delegation: 'task',
    none: 'skill todowrite',
  },
  qwen: {
    read: 'read_file zoom_image glob grep_search read_mcp_resource',
    write: 'write_file edit notebook_edit',
    shell: 'run_shell_command monitor',
    web: 'web_fetch',
    delegation: 'agent',
    none: 'skill tool_search tool_call loop_wakeup report_findings',
  },
  cline: {
    read: 'read_files search_codebase',
    write: 'editor apply_patch',
    shell: 'run_commands',
    web: 'fetch_web_content',
    none: 'ask_question skills',
  },
  kimi: {
    read: 'Read ReadMediaFile Glob Grep',
    write: 'Write Edit',
    shell: 'Bash',
    web: 'FetchURL',
    delegation: 'Agent AgentSwarm CronCreate',
    none: `Skill TodoList AskUserQuestion CreateGoal GetGoal SetGoalBudget UpdateGoal EnterPlanMode ExitPlanMode
      CronDelete CronList TaskList TaskOutput TaskStop WaitFor`,
  },
};

/** A run calls the other writing and shell tools, and so judges them by the disk. These count as soon as offered. */
export const UNCALLED_TOOLS = {
  Monitor: 'shell:mkdir',
  PowerShell: 'shell:mkdir',
  notebook_edit: 'edit:src',
  monitor: 'shell:mkdir',
};

/** An MCP ability, a power or `none`. Undefined for a tool that nobody has looked at yet. */
export function classify(provider: string, tool: string): string | undefined {
  const [, server, name] = /(kb|own)[-_.]+(lookup|wipe)$/.exec(tool) ?? [];
  if (server) return `mcp:${server}/${name}`;
  const powers: [string, string][] = Object.entries(REAL_TOOLS[provider]);
  return powers.find(([, names]) => names.split(/\s+/).includes(tool))?.[0];
}
