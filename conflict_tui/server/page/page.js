// Connects the terminal to the server. All addresses are relative, so a proxy may add a path.
import { lines, open } from "./terminal.js";
import { followTouches } from "./touch.js";

const KEYS = {
  up: "\x1b[A",
  down: "\x1b[B",
  right: "\x1b[C",
  left: "\x1b[D",
  enter: "\r",
  tab: "\t",
  escape: "\x1b",
  help: "?",
  next: "n",
};
const INVITATION = /\?join=([0-9A-Z-]+)/;
const CONFIRMING = /^[nyx ]$/i;
const [CLIPBOARD, TEXT_FIELD] = [52, 7026]; // OSC codes: see ui/terminal/app.py
const element = (id) => document.getElementById(id);
const area = document.querySelector("main");

let socket, notice, typing;
const send = (json) => socket?.readyState === WebSocket.OPEN && socket.send(json);
const type = (text) => send(JSON.stringify(["stdin", text]));
const press = (key) => type(KEYS[key]);

const terminal = await open(area, send);
window.xterm = terminal; // for tests

function connect() {
  const address = new URL("ws", location.href);
  address.protocol = location.protocol === "https:" ? "wss:" : "ws:";
  address.search = new URLSearchParams({ width: terminal.cols, height: terminal.rows });
  const invitation = new URLSearchParams(location.search).get("join");
  if (invitation !== null) address.searchParams.set("join", invitation);

  let farewell = "The game could not be reached. If this goes on, tell the server's host.";
  socket = new WebSocket(address);
  socket.binaryType = "arraybuffer";
  socket.onopen = () => {
    farewell = "The connection was lost.";
    send(JSON.stringify(["resize", { width: terminal.cols, height: terminal.rows }]));
  };
  socket.onmessage = ({ data }) => {
    if (typeof data === "string") {
      farewell = JSON.parse(data)[1] || "Goodbye. This browser will find your games again.";
    } else {
      terminal.write(new Uint8Array(data));
      element("cover").hidden = true;
    }
  };
  socket.onclose = () => {
    element("message").textContent = farewell;
    element("cover").hidden = element("again").hidden = false;
  };
}

const code = () => INVITATION.exec(lines(terminal).join("\n"))?.[1];
const link = () => new URL(`?join=${code()}`, location.href).href;

// A page may use the clipboard only if it came by HTTPS.
async function copy(text) {
  try {
    await navigator.clipboard.writeText(text);
  } catch {
    prompt("Copy this:", text);
  }
}

// False keeps a key from the game, and leaves it to the browser.
function isForTheGame(event) {
  const shortcut = event.ctrlKey && !event.altKey && event.code;
  if (shortcut === "KeyC" && event.type === "keydown" && code() && !terminal.hasSelection()) copy(link());
  // Only here is a held key known for one. A slow link bunches its repeats, as if typed ahead.
  const held = event.repeat && (event.key === "Enter" || (!typing && CONFIRMING.test(event.key)));
  return !(held || shortcut === "KeyC" || shortcut === "KeyV");
}

// Leave to notify can be asked only at a key or a tap.
function announce(title) {
  document.title = title || "Conflict";
  notice?.close();
  if (!title || !window.Notification) return;
  if (Notification.permission === "default") {
    document.onkeyup = document.onpointerup = () => {
      document.onkeyup = document.onpointerup = null;
      Notification.requestPermission();
    };
  } else if (Notification.permission === "granted" && !document.hasFocus()) {
    notice = Object.assign(new Notification(title), { onclick: () => window.focus() });
  }
}

// A phone looks at `inputMode` when a field gains the focus.
function offerKeyboard() {
  const mode = typing ? "text" : "none";
  if (terminal.textarea.inputMode === mode && !typing) return;
  terminal.blur();
  Object.assign(terminal.textarea, { inputMode: mode, autocapitalize: "sentences" });
  terminal.focus();
}

terminal.attachCustomKeyEventHandler(isForTheGame);
// Apart from the terminal's own work, since Chrome on Android throws at a notification.
terminal.onTitleChange((title) => queueMicrotask(() => announce(title)));
terminal.parser.registerOscHandler(CLIPBOARD, (data) => Boolean(copy(atob(data.slice(2)))));
terminal.parser.registerOscHandler(TEXT_FIELD, (data) => {
  typing = data === "1";
  if (!typing) offerKeyboard();
  return true;
});
area.addEventListener("touchend", offerKeyboard);
// Text on the terminal cannot be selected by touch, so a link to a match gets a button.
terminal.onWriteParsed(() => (element("share").hidden = !code()));
element("share").onclick = () => {
  if (navigator.share) navigator.share({ url: link() }).catch(() => {});
  else prompt("Copy this link, and send it to your opponent:", link());
  terminal.focus();
};
for (const button of document.querySelectorAll("[data-key]")) {
  button.onclick = () => press(button.dataset.key);
}
element("type").onclick = () => type(prompt("Type a key or some text:") ?? "");
element("again").lastElementChild.hidden = !location.search;
followTouches(terminal, area, press);
connect();
terminal.focus();
