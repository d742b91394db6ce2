import type { ChatScope } from '../../chat/services.ts';
import { listCodeDefinitionNames } from '../../tools/list-code-definition-names.ts';
import type { Tool } from '../../tools/tool.ts';
import { browserAction } from '../../tools/web/browser-action.ts';
import { ChatBrowsers } from '../../tools/web/chat-browsers.ts';
import { webFetch } from '../../tools/web/web-fetch.ts';
import type { Project } from '../project.ts';
import type { Feature } from './feature.ts';

export class WebFeature implements Feature {
  readonly #project: Project;
  readonly #browsers: ChatBrowsers;

  constructor(project: Project) {
    this.#project = project;
    this.#browsers = new ChatBrowsers({ env: project.env });
  }

  tools(chat: ChatScope): readonly Tool[] {
    const tools: Tool[] = [
      listCodeDefinitionNames,
      webFetch(this.#project.env),
      browserAction(this.#browsers, chat.id),
    ];
    // Autofix seldom needs them, and would pay for their descriptions in every request.
    return chat.supervisor ? tools.map((tool) => ({ ...tool, unlisted: true })) : tools;
  }

  dispose(): Promise<void> {
    return this.#browsers.dispose();
  }
}
