// Saving and downloading that cannot lose anything.

const contexts = new Set();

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

export const saveAll = () => Promise.all([...contexts].filter((it) => it.model.dirty).map((it) => it.save()));

// The name of the course's library, and what the notebook's metadata holds under it.
export const labelOf = (context) =>
  Object.entries(context.model.metadata).find(([key, it]) => /^\w+$/.test(key) && it?.lesson && it.format) ?? [];

// The work for a project is its program, and not its notebook.
export async function keepACopy(contents, context) {
  if (!nameOf(context).startsWith("project_")) return context.download();
  const name = `${labelOf(context)[1]?.lesson}.py`;
  const path = `${context.path.slice(0, -nameOf(context).length)}projects/${name}`;
  const open = [...contexts].find((it) => it.path === path);
  if (open) return open.download();
  download(name, (await contents.get(path, { content: true, type: "file", format: "text" })).content);
}

export const nameOf = (context) => context.path.split("/").pop();

export function download(name, content) {
  const link = Object.assign(document.createElement("a"), { download: name });
  link.href = URL.createObjectURL(new Blob([content], { type: "application/octet-stream" }));
  link.click();
  setTimeout(() => URL.revokeObjectURL(link.href), 60_000);
}
