import type { CallHandler, ExecutionContext, NestInterceptor } from '@nestjs/common';
import { ROUTE_ARGS_METADATA } from '@nestjs/common/constants.js';
import { RouteParamtypes } from '@nestjs/common/enums/route-paramtypes.enum.js';
import type { Request } from 'express';
import { z } from 'zod';
import { say } from '../../language/index.js';
import { invalidField } from './problem.js';

/** Reports and listings. So is any other route that takes a query. */
const REPORT_PATH = /^\/v1\/(finance\/|admin\/|.*\b(tables|hands\.phhs|summary)\/?$)/i;
/** The names under which clients make each address differ, to get past a cache. */
const CACHE_BUSTER = /^(_|v|t|cb|no[-_]?cache|cache[-_]?bust(er)?)$/i;
const MAX_NAME_LENGTH = 60;

/**
 * Refuses a report or a listing with a query parameter that its `@Query({ schema })` lacks. Passing over a filter would
 * give an answer that looks right and is not. A cache-buster filters nothing, and nor does a form's empty field.
 */
export class KnownParameters implements NestInterceptor {
  intercept(context: ExecutionContext, next: CallHandler): ReturnType<CallHandler['handle']> {
    const { method, path, query } = context.switchToHttp().getRequest<Request>();
    if (method !== 'GET' || !/^\/v1\//i.test(path)) return next.handle();
    const known = parametersOf(context);
    if (known.length === 0 && !REPORT_PATH.test(path)) return next.handle();
    const unknown = Object.keys(query).find(
      (name) => query[name] !== '' && !CACHE_BUSTER.test(name) && !known.includes(name),
    );
    if (unknown === undefined) return next.handle();
    const fault =
      known.length > 0
        ? say('problem.unknownParameter', { known: known.join(', ') })
        : say('problem.noParameters');
    throw invalidField(unknown.slice(0, MAX_NAME_LENGTH), fault);
  }
}

function parametersOf(context: ExecutionContext): string[] {
  const declared = Reflect.getMetadata(ROUTE_ARGS_METADATA, context.getClass(), context.getHandler().name) as
    Record<string, { schema?: unknown }> | undefined;
  return Object.entries(declared ?? {}).flatMap(([key, { schema }]) =>
    key.startsWith(`${RouteParamtypes.QUERY}:`) && schema instanceof z.ZodObject
      ? Object.keys(schema.shape)
      : [],
  );
}
