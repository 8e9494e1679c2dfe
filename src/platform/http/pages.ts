import { existsSync, readdirSync, readFileSync } from 'node:fs';
import { join, relative, sep } from 'node:path';
import { fileURLToPath } from 'node:url';
import type { OnModuleInit } from '@nestjs/common';
import type { HttpAdapterHost } from '@nestjs/core';
import type { NextFunction, Request, Response } from 'express';
import expressStaticGzip from 'express-static-gzip';
import { verbatim, type Words } from '../../language/index.js';
import { PACKAGE_ROOT } from '../basics/package.js';
import { Problem } from './problem.js';
import { wordsForRequest } from './request-language.js';

export const BUILT_PAGES = fileURLToPath(new URL('dist/web', PACKAGE_ROOT));

/** Addresses that programs use. A wrong one gets a 404, not the felt. */
const NOT_A_PAGE = /^\/(v\d+|chat|scim|stomp|assets|demo|healthz|readyz|metrics)(\/|$)|(\.|%2E)[^/]*$/i;
const DEMO_FILE = /(^|\/)demo[-.][^/]*$/;
/** An asset's name changes with its content. */
const FOR_GOOD = { maxAge: '1y', immutable: true };

/** The built pages. Only files that were there at boot are served, so no address can name any other. */
export class Pages implements OnModuleInit {
  private readonly files: ReadonlySet<string>;
  private readonly pages: ReadonlyMap<string, string>;

  constructor(
    private readonly http: HttpAdapterHost,
    private readonly folder: string,
    withDemo: boolean,
  ) {
    this.files = new Set(filesIn(folder).filter((file) => withDemo || !DEMO_FILE.test(file)));
    const pages = [...this.files].filter((file) => file.endsWith('.html'));
    this.pages = new Map(pages.map((file) => [file, readFileSync(join(folder, file), 'utf8')]));
  }

  // Nest calls this after it has added the controllers' routes and before its 404, so any route wins over a page.
  onModuleInit(): void {
    const options = { enableBrotli: true, orderPreference: ['br'], serveStatic: FOR_GOOD };
    const sendAsset = expressStaticGzip(this.folder, options);
    this.http.httpAdapter.use((request: Request, response: Response, next: NextFunction) => {
      const file = request.path.slice(1);
      if (request.method !== 'GET' && request.method !== 'HEAD') next();
      else if (this.files.has(file) && file.startsWith('assets/')) sendAsset(request, response, next);
      else if (this.files.has(file) && !file.endsWith('.html')) this.send(response, file);
      else if (NOT_A_PAGE.test(request.path)) next();
      else this.send(response, 'index.html');
    });
  }

  /** Answers with one built file, such as `demo.html`. A controller gets `response` from `@Res()`. */
  send(response: Response, file: string): void {
    if (!this.files.has(file))
      throw new Problem(404, 'not_found', verbatim('The pages are not built. Run "npm run build".'));
    response.set('Cache-Control', 'no-cache');
    const page = this.pages.get(file);
    if (page === undefined) response.sendFile(file, { root: this.folder });
    else response.vary('Accept-Language').send(inLanguage(page, wordsForRequest(response.req)));
  }
}

/** Its script then asks whether the member has chosen another. */
function inLanguage(page: string, t: Words): string {
  return page
    .replace('<html lang="en">', `<html lang="${t.locale}">`)
    .replace(
      '<noscript></noscript>',
      () => `<noscript>${t('common.needsScript').replaceAll('<', '&lt;')}</noscript>`,
    );
}

function filesIn(folder: string): string[] {
  if (!existsSync(folder)) return [];
  return readdirSync(folder, { recursive: true, withFileTypes: true })
    .filter((entry) => entry.isFile())
    .map((entry) => relative(folder, join(entry.parentPath, entry.name)).replaceAll(sep, '/'))
    .filter((file) => !file.startsWith('.'));
}
