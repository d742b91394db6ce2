export const plan = { document: { spec: 'Specification', plan: 'Plan document' } };
