export const PLAN_DOCUMENTS = ['spec', 'plan'] as const;
export type PlanDocument = (typeof PLAN_DOCUMENTS)[number];

/** Both documents go to the model with every request. */
export const MAX_DOCUMENT_LENGTH = 50_000;

export const STEP_STATUSES = ['pending', 'in_progress', 'done'] as const;

export interface Step {
  text: string;
  status: (typeof STEP_STATUSES)[number];
}

export type PlanEvent =
  | { type: 'plan.written'; document: PlanDocument; text: string; by: 'agent' | 'user' }
  | { type: 'steps.updated'; steps: Step[] };

/** What the plan bar shows. */
export interface PlanSummary {
  steps: Step[];
  /** For each document that exists, the index of the entry that last wrote it. */
  documents: Partial<Record<PlanDocument, number>>;
}
