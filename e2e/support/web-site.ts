import { once } from 'node:events';
import { createServer, type IncomingMessage, type ServerResponse } from 'node:http';
import type { AddressInfo } from 'node:net';
import { onTestFinished } from 'vitest';
import { installedBrowser } from '../../build/browser.js';

/** A string is served as HTML. */
export type Route = string | ((response: ServerResponse, request: IncomingMessage) => void);

export interface WebSite {
  url: string;
  host: string;
  port: number;
  requests: string[];
  connections: number;
}

/** The environment in which the product finds the browser that the tests use, or undefined if there is none. */
export function browserEnvironment(): Record<string, string | undefined> | undefined {
  const browser = installedBrowser();
  return browser ? { ...process.env, GREENLOOP_BROWSER: browser } : undefined;
}

/** A server on loopback for the length of one test. */
export async function webSite(routes: Record<string, Route> = {}): Promise<WebSite> {
  const server = createServer((request, response) => {
    site.requests.push(request.url ?? '');
    const route = routes[request.url?.split('?')[0] ?? ''];
    if (typeof route === 'function') route(response, request);
    else response.writeHead(route ? 200 : 404, { 'content-type': 'text/html; charset=utf-8' }).end(route ?? 'Not here');
  }).on('connection', () => site.connections++);
  await once(server.listen(0, '127.0.0.1'), 'listening');
  const { port } = server.address() as AddressInfo;
  const site: WebSite = {
    url: `http://127.0.0.1:${port}`,
    host: `127.0.0.1:${port}`,
    port,
    requests: [],
    connections: 0,
  };
  onTestFinished(() => {
    server.close().closeAllConnections();
  });
  return site;
}

export function redirect(location: string): Route {
  return (response) => response.writeHead(302, { location }).end();
}

export function content(type: string, body: string | Uint8Array, headers: Record<string, string> = {}): Route {
  return (response) => response.writeHead(200, { 'content-type': type, ...headers }).end(body);
}
