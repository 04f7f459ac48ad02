// Fits textual-serve's terminal to this page, which may sit behind a proxy under any path.
const terminal = document.getElementById("terminal");
const address = new URL("ws", location.href);
address.protocol = location.protocol === "https:" ? "wss:" : "ws:";
terminal.dataset.sessionWebsocketUrl = address.href;

// The largest type, up to 16px, that shows the whole war room; never too small to read.
const fitting = Math.min(innerWidth / (123 * 0.6), innerHeight / (37 * 1.34));
terminal.dataset.fontSize = Math.max(13, Math.min(16, Math.floor(fitting)));

// The terminal keeps its socket to itself, and ignores the server's closing message.
window.WebSocket = class extends WebSocket {
  constructor(url) {
    super(url);
    this.addEventListener("message", ({ data }) => {
      const [kind, message] = typeof data === "string" ? JSON.parse(data) : [];
      if (kind === "goodbye" && message) document.getElementById("goodbye").textContent = message;
    });
  }
};

// It measures its cells once, so the font must be there before it starts.
const start = window.onload;
window.onload = async () => {
  await document.fonts.load('16px "Roboto Mono"').catch(() => {});
  start();
  terminal.querySelector("textarea").focus();
};
