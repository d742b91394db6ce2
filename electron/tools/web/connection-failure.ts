import { messageOf } from '#shared/domain/failure.ts';
import { errorCode } from '../../platform/paths.ts';

/** Why a connection failed, worded for the model. */
export function causeOf(error: unknown): string {
  if (errorCode(error) === 'ECONNREFUSED') return 'the connection was refused, so nothing listens there';
  if (errorCode(error) === 'ECONNRESET') return 'the connection broke off';
  if (errorCode(error) === 'EPROTO') return 'the server does not speak https';
  return messageOf(error) || (errorCode(error) ?? 'the connection failed');
}
