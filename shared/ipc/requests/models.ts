import { z } from 'zod';
import { modelChoiceSchema } from '../../domain/models.ts';
import { request } from './define.ts';

export const modelRequests = {
  /** An empty key removes the stored one. */
  'model.setKey': request({ choice: modelChoiceSchema, key: z.string().trim().max(4096) }).returns(),
  /** Makes one small request, with `key` or else the key in force for that choice. Fails with the cause. */
  'model.test': request({ choice: modelChoiceSchema, key: z.string().trim().max(4096).optional() }).returns(),
};
