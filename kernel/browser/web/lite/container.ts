// What JupyterLite loads first: the two functions of a module federation container. Nothing of
// JupyterLite's is bundled, since its tokens and classes must be the page's own.

import { plugin, type Services } from "./plugin";

type SharedModules = Record<string, Record<string, { get(): Promise<() => unknown> }>>;

declare global {
  var _JUPYTERLAB: Record<string, unknown> | undefined;
}

const worker = new URL("worker.js", (document.currentScript as HTMLScriptElement).src);
let shared: SharedModules = {};

globalThis._JUPYTERLAB = {
  ...globalThis._JUPYTERLAB,
  "stackbook-lite": {
    init(scope: SharedModules): void {
      shared = scope;
    },
    async get(): Promise<() => unknown> {
      const [services] = Object.values(shared["@jupyterlite/services"] ?? {});
      if (!services) throw new Error("stackbook-lite needs JupyterLite 0.8.");
      const extension = plugin((await services.get())() as Services, worker);
      return () => ({ __esModule: true, default: extension });
    },
  },
};
