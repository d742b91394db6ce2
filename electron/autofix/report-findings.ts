import path from 'node:path';
import { z } from 'zod';
import type { Diagnostic } from '#shared/domain/diagnostics.ts';
import { relativeInside } from '../platform/paths.ts';
import { optional } from '../tools/parameters.ts';
import type { Tool } from '../tools/tool.ts';

const MAX_FINDINGS = 200;
const MAX_MESSAGE_LENGTH = 4000;

const input = z.object({
  findings: z
    .array(
      z.object({
        severity: optional(z.enum(['error', 'warning'])),
        file: optional(z.string()),
        line: optional(z.int().min(0)),
        column: optional(z.int().min(0)),
        code: optional(z.string().max(100)),
        message: z.string().trim().min(1).max(MAX_MESSAGE_LENGTH),
      }),
    )
    .max(MAX_FINDINGS),
});

function fromRoot(root: string, file: string): string {
  const absolute = path.resolve(root, file.replaceAll('\\', '/'));
  return relativeInside(root, absolute) ?? absolute;
}

export function reportFindings(onReport: (findings: Diagnostic[]) => void): Tool<z.infer<typeof input>> {
  return {
    name: 'report_findings',
    description: 'End the review with all its findings, or with an empty list if there are none.',
    input,
    action: () => Promise.resolve({ kind: 'none' }),
    run({ findings }, { root }) {
      onReport(
        findings.map(({ severity = 'warning', file, line, column, code, message }) => ({
          severity,
          ...(file && { file: fromRoot(root, file) }),
          ...(line && { line }),
          ...(column && { column }),
          ...(code && { code }),
          message,
        })),
      );
      const result = `Findings reported: ${findings.length}.`;
      return Promise.resolve({ output: result, endsTurn: { kind: 'completed', result } });
    },
  };
}
