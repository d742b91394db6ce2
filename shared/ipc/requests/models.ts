import { z } from 'zod';
import { type ListedModel, type ModelSource, modelChoiceSchema, modelServerSchema } from '../../domain/models.ts';
import { request } from './define.ts';

export const modelRequests = {
  /** An empty key removes the stored one. */
  'model.setKey': request({ choice: modelChoiceSchema, key: z.string().trim().max(4096) }).returns(),
  /** Makes one small request, with `key` or else the key in force for that choice. Fails with the cause. */
  'model.test': request({ choice: modelChoiceSchema, key: z.string().trim().max(4096).optional() }).returns(),
  /** Asks a server for its models, with `key` or else the key in force for it. */
  'model.list': request({ server: modelServerSchema, key: z.string().trim().max(4096).optional() }).returns<
    ListedModel[]
  >(),
  /** Keys in the environment, and local servers. Nothing when a flag or the environment names a model. */
  'model.discover': request({}).returns<ModelSource[]>(),
};
