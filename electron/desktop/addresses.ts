export const UI_SCHEME = 'greenloop';
const UI_HOST = 'ui';
export const UI_URL = `${UI_SCHEME}://${UI_HOST}/`;

/** Never by `origin`, which for a scheme of our own is "null", as it is for `file:` and `data:`. */
export function isUiUrl(url: string): boolean {
  const parsed = URL.parse(url);
  return parsed?.protocol === `${UI_SCHEME}:` && parsed.host === UI_HOST;
}

/** The address to give the system's browser. Any other scheme could start a program. */
export function webLink(url: string): string | undefined {
  const parsed = URL.parse(url);
  return parsed?.protocol === 'http:' || parsed?.protocol === 'https:' ? parsed.href : undefined;
}

export function isPermitted(permission: string, requestingUrl: string): boolean {
  return ['clipboard-read', 'clipboard-sanitized-write'].includes(permission) && isUiUrl(requestingUrl);
}
