// The site's files and the user's own, as `src/lite/files.rs` wants them.

import type { Contents } from "@jupyterlab/services";

export interface Found {
  base64?: string;
  names?: string[];
  /** Given alone if the file is too large. */
  size?: number;
}

export async function fetchFile(
  contents: Contents.IManager,
  folder: string,
  relativePath: string,
  mostBytes: number,
): Promise<Found> {
  const path = [folder, relativePath].filter(Boolean).join("/");
  // JupyterLite undoes escapes in a path, so one that had any could lead out of the folder.
  if (/%[0-9a-f]{2}/i.test(relativePath)) return {};
  try {
    const { type, size = 0 } = await contents.get(path, { content: false });
    if (type === "directory") {
      const entries: Contents.IModel[] = (await contents.get(path, { content: true })).content;
      return { names: entries.map((it) => it.name + (it.type === "directory" ? "/" : "")) };
    }
    if (size > mostBytes) return { size };
    const file = await contents.get(path, { content: true, type: "file", format: "base64" });
    return { base64: file.content, size };
  } catch {
    return {};
  }
}
