// Registers both kernels with JupyterLite, and lets its Stop button reach them.

import type { ServiceManager } from "@jupyterlab/services";
import type * as lite from "@jupyterlite/services";
import mini from "../../../../install/wheel/data/share/jupyter/kernels/stackbook/kernel.json";
import c from "../../../../install/wheel/data/share/jupyter/kernels/stackbook-c/kernel.json";
import { fetchFile } from "./files";
import { kernelClass } from "./kernel";

export type Services = typeof lite;

const KERNELS = [
  { name: "stackbook", service: "mini", native: mini },
  { name: "stackbook-c", service: "c", native: c },
] as const;

export function plugin(services: Services, worker: URL): object {
  const Kernel = kernelClass(services);
  const running = new Map<string, InstanceType<typeof Kernel>>();

  function activate(
    app: { serviceManager: ServiceManager.IManager },
    specs: lite.IKernelSpecs,
    client: lite.IKernelClient,
  ): void {
    for (const { name, service, native } of KERNELS) {
      const logo = new URL(`${name}.svg`, worker).href;
      const resources = { "logo-32x32": logo, "logo-64x64": logo };
      const { display_name, language } = native;
      specs.register({
        spec: { name, display_name, language, argv: [], resources },
        async create(options: lite.IKernel.IOptions) {
          const kernel = new Kernel(options, worker, service, (path, most) =>
            fetchFile(app.serviceManager.contents, options.location, path, most),
          );
          running.set(kernel.id, kernel);
          kernel.disposed.connect(() => running.delete(kernel.id));
          return kernel;
        },
      });
    }
    // JupyterLite's own only cancels the cells that are waiting, and tells no kernel.
    const cancelWaitingCells = client.interrupt.bind(client);
    client.interrupt = (id) => {
      running.get(id)?.interrupt();
      return cancelWaitingCells(id);
    };
  }

  const requires = [services.IKernelSpecs, services.IKernelClient];
  return { id: "stackbook-lite:kernels", autoStart: true, requires, activate };
}
