import type { IncomingMessage } from 'node:http';
import { createParamDecorator, type ExecutionContext } from '@nestjs/common';
import { acceptedLanguages } from './request-language.js';

/** Gives a route the tags of `Accept-Language`, the most wanted first. */
export const Accepted = createParamDecorator((_data: unknown, context: ExecutionContext): string[] =>
  acceptedLanguages(context.switchToHttp().getRequest<IncomingMessage>()),
);
