import { once } from 'node:events';
import { type AddressInfo, createServer } from 'node:net';
import type { ScriptedReply } from '#e2e/model/scripted-model.ts';

export const CART = 'src/cart.ts';
/** Line 9 of the cart, as it should be and with a type error. */
export const SOUND = 'item.price * item.quantity';
export const BROKEN = 'item.cost * item.quantity';

type Call = NonNullable<ScriptedReply['calls']>[number];

export function editCall(search: string, replace: string): Call {
  return { name: 'apply_diff', input: { path: CART, edits: [{ search, replace }] } };
}

export function writeCall(path: string, content: string): Call {
  return { name: 'write_to_file', input: { path, content } };
}

export function commandCall(command: string): Call {
  return { name: 'execute_command', input: { command } };
}

export function completionCall(result: string, blocked = false): Call {
  return { name: 'attempt_completion', input: { result, blocked } };
}

/** A port on loopback that was free a moment ago. */
export async function freePort(): Promise<number> {
  const server = createServer().listen(0, '127.0.0.1');
  await once(server, 'listening');
  const { port } = server.address() as AddressInfo;
  await once(server.close(), 'close');
  return port;
}
