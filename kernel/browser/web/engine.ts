// The page's end of a worker. One that crashes is replaced by a fresh one.

export type Service = "playground" | "c" | "mini";

export interface Crash {
  type: "crashed";
  sentence: string;
  isFull: boolean;
  /** If not, no other would start either. */
  hasStarted: boolean;
}

export class Engine<Message extends { type: string }> {
  private worker: Worker;
  private failure: Crash | undefined;

  constructor(
    private readonly script: URL,
    private readonly service: Service,
    private readonly receive: (message: Message | Crash) => void,
  ) {
    this.worker = this.start();
  }

  send(message: object): void {
    if (this.failure) this.receive(this.failure);
    else this.worker.postMessage(message);
  }

  close(): void {
    this.worker.terminate();
  }

  private start(): Worker {
    const worker = new Worker(this.script);
    worker.onmessage = ({ data }: MessageEvent<(Message | Crash)[]>) => {
      for (const message of data) {
        if (message.type === "crashed") {
          worker.terminate();
          this.worker = this.start();
        }
        this.receive(message);
      }
    };
    worker.onerror = () => {
      const sentence = "Stackbook could not be loaded. Check the connection and reload the page.";
      this.failure = { type: "crashed", sentence, isFull: false, hasStarted: false };
      this.receive(this.failure);
    };
    worker.postMessage({ service: this.service });
    return worker;
  }
}
