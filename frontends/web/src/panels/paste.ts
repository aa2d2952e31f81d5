/** Boards and definitions from the clipboard or a file. */

import type { App } from "../app";
import type { Scene } from "../engine/protocol";
import { counted, element, onChange, setOptions, show } from "./dom";
import { capital } from "./marks";

const MAX_BYTES = 8 << 20;

export function addPaste(app: App): void {
  const [text, file] = [element<HTMLTextAreaElement>("pasted"), element<HTMLInputElement>("file")];
  let scenes: Scene[] = [];

  const read = (source: Blob): Promise<void> =>
    app.runJob(source instanceof File ? `Reading ${source.name}` : "Reading the text", async (engine) => {
      if (source.size > MAX_BYTES) throw new Error("the page reads at most 8 MiB");
      const [format, symbols] = [
        element<HTMLSelectElement>("format").value,
        element<HTMLInputElement>("symbols").value.trim(),
      ];
      const bytes = new Uint8Array(await source.arrayBuffer());
      const { position } = app.state.scene;
      const found = await engine.ask("read", { position, format, symbols }, bytes);
      app.actOnSamePuzzle(position, () => {
        scenes = found.scenes;
        setOptions(
          "found",
          scenes.map(({ position }, index) => [String(index), position.label || `Board ${index + 1}`]),
          "0",
        );
        show("found-field", scenes.length > 1);
        app.open(found.scenes[0]);
        const many = scenes.length > 1 ? [`This is the first of ${counted(scenes.length, "board")}.`] : [];
        app.say(false, ...many, ...found.remarks.map((remark) => `${capital(remark)}.`));
      });
    });

  element("paste-form").addEventListener("submit", (event) => {
    event.preventDefault();
    void read(new Blob([text.value]));
  });
  onChange("file", () => {
    if (file.files?.[0]) void read(file.files[0]);
    file.value = "";
  });
  onChange("found", ({ value }) => {
    const scene = scenes[Number(value)];
    if (scene) app.act(() => app.open(scene, { isHidden: app.state.isHidden }));
  });
  // What is pasted on the page stays in the box, where a mistake in it can be mended.
  addEventListener("paste", (event) => {
    const pasted = new Blob([event.clipboardData?.getData("text") ?? ""]);
    if (pasted.size === 0 || (event.target as HTMLElement).matches("textarea, input[type=text], input[type=number]"))
      return;
    if (pasted.size <= MAX_BYTES) text.value = event.clipboardData?.getData("text") ?? "";
    element<HTMLDetailsElement>("paste").open = true;
    void read(pasted);
  });
}
