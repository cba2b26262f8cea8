// The site's files and the user's own, as `src/lite/files.rs` wants them.

import type { Contents } from "@jupyterlab/services";

/** A call takes only so many arguments. */
const PIECE = 8192;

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
    return { base64: await base64At(await contents.getDownloadUrl(path)), size };
  } catch {
    return {};
  }
}

/** Asking for a file's content would decode it as text or JSON, and so change its bytes. */
async function base64At(url: string): Promise<string> {
  const response = await fetch(url).finally(() => URL.revokeObjectURL(url));
  if (!response.ok) throw new Error(response.statusText);
  const bytes = new Uint8Array(await response.arrayBuffer());
  let binary = "";
  for (let at = 0; at < bytes.length; at += PIECE) {
    binary += String.fromCharCode(...bytes.subarray(at, at + PIECE));
  }
  return btoa(binary);
}
