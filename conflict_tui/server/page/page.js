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
const element = (id) => document.getElementById(id);
const area = document.querySelector("main");

let socket = null;
const send = (json) => socket?.readyState === WebSocket.OPEN && socket.send(json);
const type = (text) => send(JSON.stringify(["stdin", text]));
const press = (key) => type(KEYS[key]);

export const terminal = await open(area, send);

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

// Text on the terminal cannot be selected by touch, so a link to a match gets a button.
function offerToShare() {
  const code = () => INVITATION.exec(lines(terminal).join("\n"))?.[1];
  terminal.onWriteParsed(() => (element("share").hidden = !code()));
  element("share").onclick = () => {
    const url = new URL(`?join=${code()}`, location.href).href;
    if (navigator.share) navigator.share({ url }).catch(() => {});
    else prompt("Copy this link, and send it to your opponent:", url);
    terminal.focus();
  };
}

for (const button of document.querySelectorAll("[data-key]")) {
  button.onclick = () => press(button.dataset.key);
}
element("type").onclick = () => type(prompt("Type a key or some text:") ?? "");
element("again").lastElementChild.hidden = !location.search;
followTouches(terminal, area, press);
offerToShare();
connect();
terminal.focus();
