// Saving and downloading that cannot lose anything.

export const contexts = new Set();

// Two saves that overlap look to JupyterLab like two editors, so each waits for the one before.
export function protect(context) {
  if (contexts.has(context)) return;
  contexts.add(context);
  context.disposed.connect(() => contexts.delete(context));

  const save = context.save.bind(context);
  let last = Promise.resolve();
  async function saveInTurn() {
    const sent = context.model.toString();
    await save();
    // JupyterLab takes what was typed meanwhile for saved, and would never save it.
    if (!context.isDisposed && context.model.toString() !== sent) context.model.dirty = true;
  }
  context.save = () => (last = last.then(saveInTurn, saveInTurn));

  // From the page itself, so it is whole and current even if the server has gone.
  context.download = async () => {
    download(nameOf(context), context.model.toString());
    await context.save();
  };
}

export const nameOf = (context) => context.path.split("/").pop();

export function download(name, content) {
  const link = Object.assign(document.createElement("a"), { download: name });
  link.href = URL.createObjectURL(new Blob([content], { type: "application/octet-stream" }));
  link.click();
  setTimeout(() => URL.revokeObjectURL(link.href), 60_000);
}
