// The Hand in button. A new kernel marks the work: see classroom/grading/handing_in.py.

import { download, labelOf, nameOf, saveAll } from "./saving.js";

const SMALL = 2 ** 20; // bytes
const MOST_FILES = 200;
const CAN_BE_NEEDED = /\.(py|toml|json|txt|csv)$/;

export async function handIn(app, panel) {
  if (document.querySelector(".classroom-dialog")) return; // the second half of a double click
  const { dialog, body, say, offer } = openDialog();
  const name = nameOf(panel.context);
  const text = panel.context.model.toString();
  say(
    "<p><b>Marking your work from a clean start, as the grader will…</b></p>" +
      "<p>This takes from a few seconds to a few minutes. If it never ends, your code may have " +
      "stopped Python. Close this box and run your checks to find out where.</p>",
  );
  body.addEventListener("click", ({ target }) => {
    if (!target.dataset.cell) return;
    dialog.close();
    panel.content.activeCellIndex = target.dataset.cell - 1;
    panel.content.scrollToItem(target.dataset.cell - 1, "center");
  });
  try {
    await saveAll();
    const folder = panel.context.path.slice(0, -name.length);
    const files = { ...(await filesIn(app.serviceManager.contents, folder)), [name]: text };
    const result = await mark(app, panel, dialog, name, files);
    say(result.html);
    if (result.name) offer(result.name, Uint8Array.from(atob(result.base64), (it) => it.charCodeAt(0)));
  } catch (error) {
    say("<p><b>Your work could not be marked here.</b> It may still be right.</p><pre></pre>");
    body.querySelector("pre").textContent = error.message;
    body.append(
      "To hand it in all the same, press Save and download in the toolbar.",
    );
  }
}

function openDialog() {
  const dialog = document.createElement("dialog");
  dialog.className = "classroom-dialog jp-ThemedContainer";
  dialog.setAttribute("aria-label", "Hand in");
  dialog.innerHTML = `<div role="status" tabindex="0"></div>
    <form method="dialog"><span role="status"></span>
      <button type="button" class="jp-mod-styled jp-mod-accept" hidden></button>
      <button class="jp-mod-styled jp-mod-reject">Close</button></form>`;
  const [body, button] = [dialog.querySelector("div"), dialog.querySelector("button")];
  dialog.addEventListener("close", () => dialog.remove());
  document.body.append(dialog);
  dialog.showModal();

  function offer(name, content) {
    Object.assign(button, { hidden: false, textContent: `Download ${name}` }).focus();
    button.onclick = () => {
      download(name, content);
      dialog.querySelector("form span").textContent = "Now upload it where your instructor asks.";
    };
  }
  return { dialog, body, offer, say: (html) => (body.innerHTML = html) };
}

// The text of each small file that the work might need, by its path from the notebook's folder.
async function filesIn(contents, folder) {
  const files = {};
  const waiting = [""];
  for (const inside of waiting) {
    const { content } = await contents.get((folder + inside).replace(/\/$/, ""), { content: true });
    for (const { name, path, type, size } of content) {
      if (/^(\.|__pycache__$|solutions$|venv$)/.test(name)) continue;
      if (type === "directory") {
        if (inside.split("/").length < 4 && waiting.length < MOST_FILES) waiting.push(`${inside}${name}/`);
      } else if (CAN_BE_NEEDED.test(name) && !(size > SMALL) && Object.keys(files).length < MOST_FILES) {
        const file = await contents.get(path, { content: true, type: "file", format: "text" }).catch(() => null);
        if (file) files[inside + name] = typeof file.content === "string" ? file.content : JSON.stringify(file.content);
      }
    }
  }
  return files;
}

async function mark(app, panel, dialog, name, files) {
  const [library] = labelOf(panel.context);
  if (!library) throw new Error("This notebook has lost the label that says which lesson it is.");

  const kind = panel.sessionContext.session?.kernel?.name ?? panel.sessionContext.kernelPreference.name;
  const kernel = await app.serviceManager.kernels.startNew({ name: kind });
  const end = () => kernel.isDisposed || kernel.shutdown();
  dialog.addEventListener("close", end);
  try {
    // This binds no name, since on the site the student's code is run among the kernel's own.
    const given = JSON.stringify(JSON.stringify({ library, name, files }));
    const code = `__import__("classroom.grading.handing_in", fromlist=["_"]).for_the_button(${given})`;
    const future = kernel.requestExecute({ code, store_history: false, allow_stdin: false });
    let result;
    future.onIOPub = ({ content }) => (result = content.data?.["application/json"] ?? result);
    const { content } = await future.done;
    if (!result) throw new Error(`${content.ename}: ${content.evalue}`);
    return result;
  } finally {
    end();
  }
}
