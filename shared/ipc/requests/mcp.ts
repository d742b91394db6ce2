import { z } from 'zod';
import { project, request, text } from './define.ts';

const name = z.string().trim().min(1).max(100);
const values = z.record(text, z.string()).default({});

export const mcpRequests = {
  /** The user's yes to these entries of `.mcp.json`. */
  'mcp.confirm': request({ ...project, ids: z.array(text) }).returns(),
  /** Starts it, or starts it again. How that goes shows in the project's view. */
  'mcp.restart': request({ ...project, id: text }).returns(),
  /** Adds one of the user's own. `target` is a command line or a web address, and `values` its variables or headers. */
  'mcp.add': request({ ...project, name, target: z.string().trim().min(1).max(10_000), values }).returns(),
  'mcp.remove': request({ ...project, name: text }).returns(),
};
