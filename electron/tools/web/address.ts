import { BlockList, isIP, type LookupFunction } from 'node:net';
import type { Action } from '../../permissions/action.ts';
import { errorCode } from '../../platform/paths.ts';
import { ToolError } from '../tool.ts';

const MAX_URL_LENGTH = 8000;

/** This computer, private and link-local networks, carrier and VPN space, and what is not one host at all. */
const LOCAL_RANGES = [
  ['0.0.0.0/8', '10.0.0.0/8', '100.64.0.0/10', '127.0.0.0/8', '169.254.0.0/16', '172.16.0.0/12'],
  ['192.0.0.0/24', '192.168.0.0/16', '224.0.0.0/3', '::/96', '64:ff9b:1::/48', 'fc00::/7', 'fe80::/9', 'ff00::/8'],
].flat();
const local = new BlockList();
for (const [network = '', bits] of LOCAL_RANGES.map((range) => range.split('/'))) {
  local.addSubnet(network, Number(bits), familyOf(network));
}

/** Where a host's name leads. Connections go to these very addresses, so a second answer cannot change that. */
export interface Place {
  addresses: string[];
  local: boolean;
}

export type Locate = (hostname: string) => Promise<Place>;

/** An http(s) address as a model writes it, perhaps with no scheme. Anything else is a ToolError. */
export function parseAddress(given: string): URL {
  const text = given.trim();
  if (text.length > MAX_URL_LENGTH) throw new ToolError(`A URL can have at most ${MAX_URL_LENGTH} characters.`);
  const nearby = /^(localhost|\d+(\.\d+){3}|\[[\da-f:]+\])(:\d+)?([/?#]|$)/i.test(text);
  const bare = /^[\p{L}\d-]+(\.[\p{L}\d-]+)+(:\d+)?([/?#]|$)/u.test(text);
  const url = URL.parse(nearby ? `http://${text}` : bare ? `https://${text}` : text);
  if (!url) throw new ToolError(`${JSON.stringify(text)} is not a URL. Give a whole one, like https://example.com/a.`);
  if (!isWeb(url)) throw new ToolError(`Only http and https URLs can be opened, not ${url.protocol}`);
  // In `https://trusted.example@other.example` the user would see one host and approve another.
  if (url.username || url.password) throw new ToolError('A URL must not hold a user name or a password.');
  return url;
}

export function isWeb({ protocol }: URL): boolean {
  return protocol === 'http:' || protocol === 'https:';
}

export function hostAction({ host }: URL): Action {
  return { kind: 'host', host };
}

/** How a message names an address that a page chose, which can be of any length. */
export function shortAddress({ href }: URL): string {
  return href.length > 2000 ? `${href.slice(0, 2000)}…` : href;
}

export function isLocalAddress(address: string): boolean {
  return local.check(address, familyOf(address));
}

export const locateHost: Locate = async (hostname) => {
  const bare = hostname.replace(/^\[|\]$/g, '');
  if (isIP(bare)) return placeOf([bare]);
  if (/(^|\.)localhost\.?$/.test(bare)) return placeOf(['127.0.0.1', '::1']);
  const { lookup } = await import('node:dns/promises');
  const found = await lookup(bare, { all: true }).catch((error: unknown) => {
    throw new ToolError(`The host ${hostname} was not found (${errorCode(error)}). Check the address.`);
  });
  return placeOf(found.map(({ address }) => address));
};

/** A name with both kinds of address counts as public, and loses its local ones. */
export function placeOf(addresses: string[]): Place {
  const open = addresses.filter((address) => !isLocalAddress(address));
  return open.length > 0 ? { addresses: open, local: false } : { addresses, local: true };
}

/** Options that make a socket use the place's addresses. */
export function pinnedTo({ addresses }: Place): { lookup: LookupFunction; autoSelectFamily: true } {
  const all = addresses.map((address) => ({ address, family: isIP(address) }));
  return { autoSelectFamily: true, lookup: (_name, _options, done) => setImmediate(done, null, all) };
}

function familyOf(address: string): 'ipv4' | 'ipv6' {
  return address.includes(':') ? 'ipv6' : 'ipv4';
}
