import { pipeline } from 'node:stream/promises';
import { createParamDecorator, type ExecutionContext } from '@nestjs/common';
import type { Response } from 'express';
import { verbatim } from '../../language/index.js';
import { codeOf } from '../basics/usage-error.js';
import { Problem } from './problem.js';

/** No client sees it. It is what nginx logs for one that has gone. */
const CLIENT_LEFT = 499;

/** An `AbortSignal` that fires when the client has gone. Its reason is a `Problem`, and so is logged as no error. */
export const Wanted = createParamDecorator((_data: unknown, context: ExecutionContext): AbortSignal => {
  const response = context.switchToHttp().getResponse<Response>();
  const wanted = new AbortController();
  const leave = (): void =>
    wanted.abort(
      new Problem(CLIENT_LEFT, 'client_left', verbatim('The client did not wait for the answer.')),
    );
  if (response.closed) leave();
  else response.once('close', leave);
  return wanted.signal;
});

/**
 * Sends a file as it is made. A failure halfway resets the connection, so that a cut file is never taken for a whole
 * one. A client that cancels the download has not failed.
 */
export async function sendDownload(
  response: Response,
  name: string,
  type: string,
  text: AsyncIterable<string>,
): Promise<void> {
  if (response.closed) return;
  try {
    await pipeline(resetOnFailure(text, response), response.attachment(name).type(type));
  } catch (error) {
    if (!isCancellation(error)) throw error;
  }
}

/** A proxy that speaks HTTP/1.0 to us, as nginx can, would take an orderly close for the end of the file. */
async function* resetOnFailure(text: AsyncIterable<string>, response: Response): AsyncGenerator<string> {
  try {
    yield* text;
  } catch (error) {
    response.socket?.resetAndDestroy();
    throw error;
  }
}

function isCancellation(error: unknown): boolean {
  if (error instanceof AggregateError) return error.errors.every(isCancellation);
  return error instanceof Problem
    ? error.status === CLIENT_LEFT
    : codeOf(error) === 'ERR_STREAM_PREMATURE_CLOSE';
}
