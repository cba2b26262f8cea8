// Carries Jupyter's requests to the worker and its answers back, and keeps its log of cells.

import type { KernelMessage as Jupyter } from "@jupyterlab/services";
import type { IKernel } from "@jupyterlite/services";
import { download } from "../download";
import { type Crash, Engine, type Service } from "../engine";
import type { Found } from "./files";
import type { Services } from "./plugin";

/** Rust writes every `content`, and it is passed on unread. */
type Message =
  | { type: "reply"; content: never }
  | {
      type: "publish";
      kind: "stream" | "display_data" | "execute_result" | "error";
      content: never;
    }
  | { type: "prompt"; prompt: string }
  | { type: "fetch"; path: string; most: number }
  | { type: "download"; name: string; bytes: number[] }
  | { type: "log"; cell: unknown };

type FileFetcher = (path: string, mostBytes: number) => Promise<Found>;

export function kernelClass({ BaseKernel }: Services) {
  return class Kernel extends BaseKernel {
    readonly #engine: Engine<Message>;
    readonly #fetchFile: FileFetcher;
    #log: unknown[] = [];
    #isRestoring = false;
    /** JupyterLite makes one request at a time. */
    #pending: { resolve(content: never): void; reject(error: Error): void } | undefined;
    /** Counts questions and Stops, so that a late answer is not taken for a later question's. */
    #question = 0;

    constructor(options: IKernel.IOptions, worker: URL, service: Service, fetchFile: FileFetcher) {
      super(options);
      this.#fetchFile = fetchFile;
      this.#engine = new Engine(worker, service, (message) => this.#receive(message));
    }

    interrupt(): void {
      this.#question++;
      this.#engine.send({ type: "interrupt" });
    }

    override dispose(): void {
      this.#engine.close();
      super.dispose();
    }

    override async handleMessage(message: Jupyter.IMessage): Promise<void> {
      // The base class would report the kernel as idle, with the cell still running.
      if (message.header.msg_type !== "input_reply") return super.handleMessage(message);
      this.inputReply((message as Jupyter.IInputReplyMsg).content);
    }

    inputReply(content: Jupyter.IInputReplyMsg["content"]): void {
      this.#engine.send({ ...content, type: "answer" });
    }

    kernelInfoRequest = () => this.#request("kernel_info", {});
    completeRequest = (content: object) => this.#request("complete", content);
    inspectRequest = (content: object) => this.#request("inspect", content);
    isCompleteRequest = (content: object) => this.#request("is_complete", content);
    executeRequest = (content: object) => this.#request("execute", content);
    commInfoRequest = async () => ({ status: "ok" as const, comms: {} });
    // There are no comm targets.
    commOpen = async () => {};
    commMsg = async () => {};
    commClose = async () => {};

    #request(type: string, content: object): Promise<never> {
      return new Promise((resolve, reject) => {
        this.#pending = { resolve, reject };
        this.#engine.send({ ...content, type, count: this.executionCount });
      });
    }

    #receive(message: Message | Crash): void {
      if (message.type === "reply") {
        this.#isRestoring = false;
        this.#pending?.resolve(message.content);
      } else if (message.type === "publish") {
        if (message.kind === "stream") this.stream(message.content);
        else if (message.kind === "display_data") this.displayData(message.content);
        else if (message.kind === "execute_result") this.publishExecuteResult(message.content);
        else this.publishExecuteError(message.content);
      } else if (message.type === "prompt") {
        this.inputRequest({ prompt: message.prompt, password: false });
      } else if (message.type === "fetch") {
        void this.#answerWithFile(message.path, message.most);
      } else if (message.type === "download") {
        download(message.name, new Uint8Array(message.bytes));
      } else if (message.type === "log") {
        this.#log.push(message.cell);
      } else {
        this.#recover(message);
      }
    }

    async #answerWithFile(path: string, mostBytes: number): Promise<void> {
      const question = ++this.#question;
      const found = await this.#fetchFile(path, mostBytes);
      if (question === this.#question) this.#engine.send({ ...found, type: "answer" });
    }

    #recover(crash: Crash): void {
      if (!crash.hasStarted) {
        this.#pending?.reject(new Error(crash.sentence));
        return;
      }
      // The worker logs each cell again as it gets through it, so a second crash gives a shorter
      // list, which ends before the cell that it could not get through.
      const cells = this.#log.splice(0);
      const isLost = this.#isRestoring;
      this.#isRestoring = true;
      this.#engine.send({ type: "restore", crash, cells, isLost, count: this.executionCount });
    }
  };
}
