import { protocol, session, shell, type WebContents } from 'electron';
import { readUiFile, refusal, UI_FOLDER } from '../server/ui-files.ts';
import { isPermitted, isUiUrl, UI_SCHEME, webLink } from './addresses.ts';

export async function openLink(url: string): Promise<void> {
  const link = webLink(url);
  if (link) await shell.openExternal(link);
}

/** A link in a model's text opens in the user's browser or nowhere, never in a window of ours. */
export function guardNavigation(contents: WebContents): void {
  const openOutside = (url: string): void => void openLink(url).catch(console.error);
  contents.on('will-navigate', (event) => {
    // The page reloads itself this way too.
    if (event.url === contents.getURL()) return;
    event.preventDefault();
    openOutside(event.url);
  });
  contents.setWindowOpenHandler(({ url }) => {
    openOutside(url);
    return { action: 'deny' };
  });
}

/** Only after `ready`. */
export function guardPermissions(): void {
  session.defaultSession.setPermissionRequestHandler((_contents, permission, answer, { requestingUrl }) => {
    answer(isPermitted(permission, requestingUrl));
  });
  session.defaultSession.setPermissionCheckHandler((_contents, permission, origin) => isPermitted(permission, origin));
}

/** Only before `ready`. A `file:` page could read any file, and would take no content security policy. */
export function registerUiScheme(): void {
  protocol.registerSchemesAsPrivileged([
    { scheme: UI_SCHEME, privileges: { standard: true, secure: true, supportFetchAPI: true, codeCache: true } },
  ]);
}

/** Only after `ready`. */
export function serveUiScheme(): void {
  protocol.handle(UI_SCHEME, async ({ url }) => {
    const { body, ...init } = isUiUrl(url) ? await readUiFile(UI_FOLDER, new URL(url).pathname) : refusal(404);
    return new Response(body, init);
  });
}
