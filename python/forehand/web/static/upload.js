// Opening a file to review.

import { go } from "./address.js";
import { post } from "./api.js";
import { fill, h } from "./dom.js";

export async function openFile(file, signal) {
  const { id } = await post("reviews", { name: file.name }, signal, file);
  go("review", { file: id });
}

export function showUpload({ root, catalog, signal }) {
  const limit = `${catalog.upload_bytes / 2 ** 20} MiB`;
  const open = async ([file]) => {
    if (!file) return;
    if (file.size > catalog.upload_bytes) throw new Error(`the file is over the limit of ${limit}`);
    await openFile(file, signal);
  };
  // Emptying the field lets the same file be chosen again, once it has been mended.
  const onchange = ({ target }) => open(target.files).finally(() => (target.value = ""));
  const ondragover = (event) => event.preventDefault();
  const ondrop = (event) => {
    event.preventDefault();
    return open(event.dataTransfer.files);
  };
  const about = `A record saved by forehand, or a file in Euchre Game Notation, of up to ${limit}.`;
  fill(
    root,
    h(
      "div.narrow",
      {},
      h("h1", {}, "Review a game"),
      h(
        "p.lead",
        {},
        "Step through the play, follow the chance of winning, and find the costliest choices.",
      ),
      h(
        "label.drop",
        { ondragover, ondrop },
        h("input.unseen", { type: "file", onchange }),
        h("span.button.primary", {}, "Choose a file"),
        h("span", {}, "or drop it here"),
        h("small", {}, about),
      ),
    ),
  );
}
