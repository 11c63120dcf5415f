// On the site, Python runs inside the page. This says in words how it is doing, and makes ■ work.

const KEPT = "Your work is safe in this browser.";
const WORDS = {
  starting: "Python is starting. The first time, that can take a minute. You can read on meanwhile.",
  failed: `Python could not start. Check your connection, and reload this page. ${KEPT}`,
  late: `Python has not started yet. If your connection is fine, reload this page. ${KEPT}`,
  busy: `Python is still working. If it should have finished by now, press ■ in the toolbar. ${KEPT}`,
  stopped:
    "Stopped. Your cells are as you left them, but Python has forgotten what they did. Click the " +
    "cell where you stopped, and choose Run > Run All Above Selected Cell.",
  private:
    "In this window, Python cannot read your files or ask you to type, so the projects will not " +
    "work. It may be a private window, which also deletes your work when it closes. Open the " +
    "course in an ordinary window.",
};
const [LATE, LONG] = [120_000, 20_000]; // milliseconds

const banner = document.createElement("div");
banner.className = "classroom-banner jp-ThemedContainer";
banner.innerHTML = '<span role="status"></span><button class="jp-mod-styled">OK</button>';
banner.lastChild.onclick = () => say("");
let shown = "";

function say(what) {
  banner.firstChild.textContent = WORDS[(shown = what)] ?? "";
  what ? document.body.append(banner) : banner.remove();
}

function takeBack(what) {
  if (what === shown) say("");
}

export function watch(session) {
  let timer;
  let isReady = false;

  async function start(kernel, then = "") {
    isReady = false;
    clearTimeout(timer);
    say("starting");
    const late = setTimeout(() => shown === "starting" && say("late"), LATE);
    canBeDownloaded().then((can) => can || isReady || say("failed"));
    try {
      const reply = await kernel.requestExecute({ code: "", silent: true }).done;
      if (reply.content.status !== "ok") return say("failed");
      isReady = true;
      say(navigator.serviceWorker?.controller ? then : "private");
    } catch {
      takeBack("starting"); // The notebook has been closed, or its kernel restarted.
    } finally {
      clearTimeout(late);
    }
  }

  session.kernelChanged.connect((_, { newValue: kernel }) => {
    if (!kernel) return;
    // Nothing can break into Python in a page, so the only way to stop it is to start it again.
    const restart = kernel.restart.bind(kernel);
    kernel.restart = () => restart().then(() => void start(kernel));
    kernel.interrupt = async () => {
      if (isReady && kernel.status === "busy") await restart().then(() => start(kernel, "stopped"));
    };
    kernel.anyMessage.connect((_, { msg }) => {
      if (msg.header.msg_type === "execute_request") takeBack("stopped");
    });
    start(kernel);
  });

  session.statusChanged.connect((_, status) => {
    clearTimeout(timer);
    if (!isReady) return;
    takeBack("busy");
    if (status === "busy") timer = setTimeout(() => session.pendingInput || say("busy"), LONG);
  });
}

function canBeDownloaded() {
  const config = JSON.parse(document.getElementById("jupyter-config-data").textContent);
  const { pyodideUrl } = Object.values(config.litePluginSettings).find((it) => it.pyodideUrl);
  return fetch(pyodideUrl).then((reply) => reply.ok, () => false);
}
