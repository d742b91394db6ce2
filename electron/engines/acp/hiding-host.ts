import type { AgentHost } from '../engine.ts';

/** The same host, for which one more secret is a known key. */
export function hidingHost(host: AgentHost, secret: () => string): AgentHost {
  const mask = (text: string): string => host.mask(text).replaceAll(secret(), '***');
  return {
    chatId: host.chatId,
    env: host.env,
    context: host.context,
    get mode() {
      return host.mode;
    },
    permit: (callId, action, preview) => host.permit(callId, action, preview),
    runTool: (callId) => host.runTool(callId),
    report: (event) => host.report(event.type === 'tool.finished' ? { ...event, output: mask(event.output) } : event),
    claim: (file) => host.claim(file),
    mask,
  };
}
