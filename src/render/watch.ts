/** What a page is still up to. */
export interface Activity {
  /** Part of the HTML has not been read yet. */
  parsing: boolean;
  /** The document is still loading, or it has changed during the look. */
  changing: boolean;
  /** Milliseconds until the next timer or frame callback, or null without one. */
  due: number | null;
  /** Characters of text in the document. */
  text: number;
  /** It has opened a socket, a worker or a database, whose answers cannot be foreseen. */
  listening: boolean;
}

/** What `watchPage` leaves in every document, under the name `__ontocrawl`. */
export interface Watch {
  /** Waits for `quiet` milliseconds, then reports. */
  look(quiet: number): Promise<Activity>;
  /** The document with its open shadow trees in place, and with a link to `target` if there is one. */
  snapshot(limit: number, target?: string): { html: string; url: string };
}

/** Runs in the browser before a page's own scripts, so it can use nothing outside itself. */
export function watchPage(): void {
  type Schedule = (callback: unknown, ...rest: unknown[]) => unknown;
  const scope = window as unknown as Record<string, Schedule>;
  const wait = setTimeout.bind(window);
  const unwait = clearTimeout.bind(window);
  const nextFrame = requestAnimationFrame.bind(window);
  const now = performance.now.bind(performance);
  const timers = new Map<number, number>();
  const frames = new Map<number, number>();
  let changed = false;
  let listening = false;
  let shadowed = false;

  function track(start: string, cancel: string, pending: Map<unknown, number>, calls = Infinity): void {
    const [schedule, unschedule] = [scope[start], scope[cancel]];
    let left = calls;
    scope[start] = (callback, ...rest) => {
      if (left-- <= 0) return schedule(callback, ...rest);
      const delay = Number(rest[0]) || 0;
      const id = schedule(
        (...values: unknown[]) => {
          if (start === 'setInterval') pending.set(id, now() + delay);
          else pending.delete(id);
          // biome-ignore lint/security/noGlobalEval: a timer may be given its code as a string
          (typeof callback === 'function' ? callback : () => window.eval(String(callback))).apply(window, values);
        },
        ...rest,
      );
      pending.set(id, now() + delay);
      return id;
    };
    scope[cancel] = (id) => {
      pending.delete(Number(id));
      return unschedule(id);
    };
  }
  track('setTimeout', 'clearTimeout', timers);
  track('setInterval', 'clearInterval', timers);
  // A tab that is not drawn gets one frame a second, and no idle time, so scripts get both from a timer.
  scope.requestAnimationFrame = (callback) => wait(() => (callback as FrameRequestCallback)(now()), 16);
  scope.cancelAnimationFrame = (id) => unwait(Number(id));
  scope.requestIdleCallback = (callback) =>
    wait(() => {
      const end = now() + 50;
      (callback as IdleRequestCallback)({ didTimeout: false, timeRemaining: () => Math.max(0, end - now()) });
    }, 16);
  scope.cancelIdleCallback = scope.cancelAnimationFrame;
  // Past its first frames, a page is only animating.
  track('requestAnimationFrame', 'cancelAnimationFrame', frames, 30);
  track('requestIdleCallback', 'cancelIdleCallback', frames, 30);

  function notice(owner: object, name: string, note: (result: unknown) => void): void {
    const noted = <T>(result: T): T => {
      note(result);
      return result;
    };
    const spy = new Proxy(Reflect.get(owner, name), {
      apply: (target, self, values) => noted(Reflect.apply(target, self, values)),
      construct: (target, values, subclass) => noted(Reflect.construct(target, values, subclass)),
    });
    Reflect.set(owner, name, spy);
  }
  const listen = (): void => {
    listening = true;
  };
  for (const name of ['WebSocket', 'EventSource', 'Worker']) notice(window, name, listen);
  notice(IDBFactory.prototype, 'open', listen);
  // These observers report only with a real frame.
  for (const { prototype } of [IntersectionObserver, ResizeObserver]) {
    notice(prototype, 'observe', () => {
      const id = nextFrame(() => wait(() => frames.delete(-id)));
      frames.set(-id, now());
    });
  }

  const observer = new MutationObserver(() => {
    changed = true;
  });
  const observe = (root: Node): void => observer.observe(root, { childList: true, characterData: true, subtree: true });
  observe(document);
  notice(Element.prototype, 'attachShadow', (root) => {
    shadowed = true;
    observe(root as ShadowRoot);
  });

  // No popups, no peer connections, no downloads, and no way back to the tab's last page.
  window.open = () => null;
  window.print = history.back = history.forward = history.go = () => {};
  for (const name of ['RTCPeerConnection', 'webkitRTCPeerConnection', 'WebTransport']) delete scope[name];
  (Reflect.get(window, 'navigation') as EventTarget | undefined)?.addEventListener('navigate', (event) => {
    if (window !== top) return;
    const { downloadRequest, destination } = event as Event & {
      downloadRequest: unknown;
      destination: { url: string };
    };
    if (downloadRequest !== null || !destination.url.startsWith('http')) event.preventDefault();
  });

  /** A node's children as a reader sees them. */
  function shown(node: Node): Iterable<Node> {
    if (node instanceof HTMLSlotElement && node.assignedNodes().length > 0) return node.assignedNodes();
    return ((node as Element).shadowRoot ?? node).childNodes;
  }

  function textIn(node: Node, enough: number): number {
    if (node instanceof Text) return node.data.trim().length;
    if (/^(script|style|noscript|title)$/i.test(node.nodeName)) return 0;
    let length = 0;
    for (const child of shown(node)) {
      length += textIn(child, enough - length);
      if (length >= enough) break;
    }
    return length;
  }

  function flatten(node: Node, inert: Document): Node {
    const copy = inert.importNode(node, false);
    for (const child of shown(node)) copy.appendChild(flatten(child, inert));
    return copy;
  }

  const watch: Watch = {
    async look(quiet) {
      changed = false;
      await new Promise((resolve) => wait(resolve, quiet));
      let next = Infinity;
      for (const pending of [timers, frames]) for (const at of pending.values()) next = Math.min(next, at);
      return {
        parsing: document.readyState === 'loading',
        changing: changed || document.readyState !== 'complete',
        due: next === Infinity ? null : next - now(),
        text: textIn(document, 1000),
        listening,
      };
    },
    snapshot(limit, target) {
      const root = document.documentElement;
      if (target) (document.body ?? root).appendChild(document.createElement('a')).href = target;
      const whole = shadowed ? (flatten(root, document.implementation.createHTMLDocument()) as Element) : root;
      return { html: `<!doctype html>${whole.outerHTML}`.slice(0, limit || undefined), url: location.href };
    },
  };
  Object.defineProperty(window, '__ontocrawl', { value: watch });
}
