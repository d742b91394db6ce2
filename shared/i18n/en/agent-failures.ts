/** `output` is the end of the agent's stderr, from a new line, or nothing. */
export const agentFailures = {
  agentUnknown: 'There is no agent preset “{{name}}”. The presets are: {{presets}}.',
  agentMissing:
    '{{agent}} is not installed: there is no “{{program}}” on your PATH. Install it, or choose another agent.',
  agentCommandMissing:
    'The agent’s program “{{program}}” was not found, or cannot be run. Check the command and your PATH.',
  agentBadSeconds: '{{variable}} is “{{value}}”. It must be a number of seconds, above 0 and up to 86400.',
  agentLogin:
    '{{agent}} needs a login or a key. Start it in a terminal, set that up there, and try again. It said: {{detail}}{{output}}',
  agentVersion:
    '{{agent}} speaks version {{theirs}} of the Agent Client Protocol, and Greenloop speaks version {{ours}}. Update the older of the two.{{output}}',
  agentNoProtocol:
    '{{agent}} does not answer in the Agent Client Protocol. Check whether it needs a flag such as --acp, or run it as a one-shot command.{{output}}',
  agentNoAnswer:
    '{{agent}} did not answer within {{seconds}} s of its start, and was ended. Check that the command starts it in Agent Client Protocol mode.{{output}}',
  agentStalled: '{{agent}} sent nothing for {{seconds}} s, and was ended.{{output}}',
  agentOverflow: '{{agent}} printed more than {{limit}} MB in one piece, and was ended.{{output}}',
  agentExited: '{{agent}} exited before it had finished (status: {{how}}).{{output}}',
  agentError: '{{agent}} reported an error: {{detail}}{{output}}',
  agentDeclined: '{{agent}} declined to go on with this request.{{output}}',
  agentIgnoredStop: '{{agent}} did not stop when asked, and was ended by force.{{output}}',
  agentNoise:
    '{{agent}} printed lines on stdout that are not part of the protocol. They were skipped. The first:{{output}}',
  agentNoImages: '{{agent}} takes no images, so it got only the text.',
  agentNoRigor:
    '{{agent}} runs as a one-shot command, which cannot record the stages of rigor, so the task cannot be completed. Switch rigor off, or choose a model or another agent.',
  agentOnlyAlways: '{{agent}} offered no way to allow a call just once, so the call was refused.',
  /** The turn is unfinished, but the agent is usable, so this code has another prefix. */
  turnAgentLimit: '{{agent}} stopped at a limit of its own ({{reason}}). Send a message to let it go on.',
  // Of `greenloop mcp`.
  buildNameUnknown: 'There is no build “{{name}}”. The builds are: {{builds}}.',
  diffNeedsGit: 'The cheat check compares the files with a commit, and this folder is not in a git repository.',
  diffBaseUnknown: 'There is no commit or branch “{{base}}” to compare with.',
  diffTooLarge:
    '{{files}} files have changed, and the limit is {{limit}}. Commit or ignore some, or name a nearer base.',
} as const;
