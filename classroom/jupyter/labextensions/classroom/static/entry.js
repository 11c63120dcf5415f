// JupyterLab loads an extension through these two functions. It is plain JavaScript, with no build.
{
  const here = document.currentScript.src;
  const load = (name) => import(new URL(name, here));

  async function activate(app) {
    const [saving, handingIn, site] = await parts;
    const style = Object.assign(document.createElement("link"), { rel: "stylesheet" });
    style.href = new URL("style.css", here);
    document.head.append(style);

    const isSite = app.listPlugins().some((id) => id.startsWith("@jupyterlite/"));
    for (const kind of ["Notebook", "Editor"]) {
      app.docRegistry.addWidgetExtension(kind, {
        createNew(_, context) {
          saving.protect(context);
          if (isSite && kind === "Notebook") site.watch(context.sessionContext);
        },
      });
    }
    app.commands.addCommand("classroom:download", {
      label: "Save and download",
      caption: "Keep a copy of your work on your computer",
      execute: () => saving.keepACopy(app.serviceManager.contents, app.shell.currentWidget.context),
    });
    app.commands.addCommand("classroom:hand-in", {
      label: "Hand in",
      caption: "See your mark, and download the file to hand in",
      execute: () => handingIn.handIn(app, app.shell.currentWidget),
    });
  }

  const parts = Promise.all(["saving.js", "handing_in.js", "site.js"].map(load));
  const plugin = { id: "classroom:plugin", autoStart: true, activate };
  (window._JUPYTERLAB ??= {}).classroom = {
    init() {},
    // Documents open as soon as the plugins have started, so the parts must be here before that.
    get: () => parts.then(() => () => ({ __esModule: true, default: plugin })),
  };
}
