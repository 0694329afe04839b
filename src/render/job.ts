/** A page that has been fetched over HTTP and needs the browser. Plain data: threads send it by message. */
export interface RenderJob {
  url: string;
  status: number;
  /** The reply's header names and values in turn. */
  headers: string[];
  /** The reply's body, decompressed. */
  body: Uint8Array;
  /** The encoding that the body was found to be in. */
  charset?: string;
  /** The `Cookie` header for `url`. */
  cookie?: string;
  /** The `Authorization` header for the origin of `url`. */
  authorization?: string;
  /** The `host:port` places whose address may be private. A bare host stands for ports 80 and 443. */
  trusted: string[];
}

export interface RenderedPage {
  html: string;
  /** Still the job's document, though `pushState` or a new fragment may have changed its URL. */
  url: string;
}

/** A script sent the reader elsewhere. The browser has not asked for the target. */
export interface ScriptRedirect {
  redirect: string;
}

export interface RenderFailure {
  failure: 'no-browser' | 'no-sandbox' | 'render';
  /** For `no-browser` and `no-sandbox`, a sentence that says what to do; otherwise the cause in a few words. */
  detail: string;
}

export type RenderResult = RenderedPage | ScriptRedirect | RenderFailure;
