export const mcpFailures = {
  mcpFileUnreadable: '{{file}} cannot be read as text of up to 1 MB.',
  mcpFileSyntax: '{{file}}, line {{line}}: this is not valid JSON.',
  mcpFileShape: '{{file}} must hold its servers in an object named “mcpServers”.',
  mcpEntryIncomplete: 'The MCP server “{{name}}” needs a “command” or a “url”.',
  mcpEntryInvalid: 'The MCP server “{{name}}” has a wrong “{{field}}”. It should be like {{example}}.',
  mcpAddressInvalid:
    'The “url” of the MCP server “{{name}}” must be an http or https address, with no user name or password in it.',
  mcpHeaderInvalid: 'The header “{{header}}” of the MCP server “{{name}}” has a character that headers cannot carry.',
  mcpNameTaken: 'You already have an MCP server named “{{name}}”. Remove it first, or choose another name.',
  mcpUnconfirmed: 'The MCP server “{{name}}” has not been allowed yet.',
  mcpCommandMissing:
    'The MCP server “{{name}}” could not start: “{{command}}” was not found. Install it, or give its full path.',
  mcpExited: 'The MCP server “{{name}}” exited ({{status}}).',
  mcpClosed: 'The connection to the MCP server “{{name}}” has closed.',
  mcpFlooded: 'The MCP server “{{name}}” was stopped, because it printed too much.',
  mcpSilent: 'The MCP server “{{name}}” did not answer in time.',
  mcpUnauthorized:
    'The MCP server “{{name}}” refused access ({{status}}). Give it a token in a header: signing in through a browser is not supported.',
  mcpFailed: 'The MCP server “{{name}}” failed: {{detail}}',
  mcpVariableUnset: '{{variable}} is not set, so the MCP server “{{name}}” gets it as written.',
  mcpSseDeprecated: 'The MCP server “{{name}}” uses “sse”, which is deprecated. Change it to “http” if the server can.',
  mcpTooManyTools: 'A chat gets at most {{limit}} MCP tools, so some of those of “{{name}}” are left out.',
} as const;
