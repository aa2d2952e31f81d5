/** Unpacks the WebAssembly that the page holds. */

import dataUrl from "../../generated/engine_bg.wasm.gz?inline";

export async function compile(): Promise<WebAssembly.Module> {
  const text = atob(dataUrl.slice(dataUrl.indexOf(",") + 1));
  const packed = new Uint8Array(text.length).map((_, at) => text.charCodeAt(at));
  const bytes = new Blob([packed]).stream().pipeThrough(new DecompressionStream("gzip"));
  return WebAssembly.compile(await new Response(bytes).arrayBuffer());
}
