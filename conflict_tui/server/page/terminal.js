// The xterm.js terminal that textual-serve's script contains, sized to fit the page.

const LARGEST_TYPE = 16;
// The map shows from the first size, if its type stays readable. The game needs the second.
const ROOMY = { columns: 123, rows: 37, smallestType: 13 };
const NEEDED = { columns: 80, rows: 24, smallestType: 4 };
const TALL_LINES = 1.25;

// The script exports nothing and starts itself on load. So catch its session object as that is
// built, and stop it from connecting: its own connection cannot carry an invitation or a goodbye.
const startScript = window.onload;
window.onload = null;

function takeSession() {
  let session;
  Object.defineProperty(Object.prototype, "websocket_url", {
    configurable: true,
    set() {
      session = Object.assign(this, { connect() {}, fit() {} });
    },
  });
  startScript();
  delete Object.prototype.websocket_url;
  return session;
}

// `send` is given each message for the server, as JSON.
export async function open(area, send) {
  // The terminal measures its cells at once, so the font must be there first.
  await document.fonts.load('16px "Roboto Mono"').catch(() => {});
  area.firstElementChild.dataset.fontSize = LARGEST_TYPE;
  const session = takeSession();
  session.socket = { send };
  const { terminal } = session;
  terminal.textarea.inputMode = "none"; // A tap must not bring up a phone's keyboard.
  drawEveryScript(terminal);
  fit(terminal, area);
  new ResizeObserver(() => fit(terminal, area)).observe(area);
  return terminal;
}

// xterm.js's widths are older than the game's, and it draws each cell alone. Here marks and joined
// emoji share their letter's cell, and the browser's own shaping draws words that need it.
function drawEveryScript(terminal) {
  const stock = terminal._core.unicodeService._activeProvider;
  // xterm.js packs a character's properties as state << 3 | width << 1 | joins.
  const charProperties = (code, before) => {
    if (code < 0x300 && before < 8) return 2;
    const sign = String.fromCodePoint(code);
    const opens = code === 0x200d || code === 0x202d;
    const joins = before >= 8 || (before > 0 && code !== 0x202d && /[\p{M}\p{Cf}\p{EMod}]/u.test(sign));
    const wide = /(?!\p{RI})\p{EPres}|\ufe0f/u.test(sign) || stock.wcwidth(code) === 2;
    return (opens << 3) | (Math.max(1 + wide, joins && (before >> 1) & 3) << 1) | joins;
  };
  terminal.unicode.register({ version: "game", wcwidth: (code) => stock.wcwidth(code), charProperties });
  terminal.unicode.activeVersion = "game";
  // A piece wider than 512 pixels would be cut short, so a long word is left to its cells.
  const shaped = /\u202d[^\u202c]{1,14}\u202c|[\u0900-\u109f][^ ]{0,14}|\p{RI}{2}/gu;
  terminal.registerCharacterJoiner((text) =>
    Array.from(text.matchAll(shaped), ({ index, 0: found }) => [index, index + found.length]),
  );
}

function fit(terminal, area) {
  const { options } = terminal;
  const room = () => {
    const cell = cellSize(terminal);
    return {
      columns: Math.floor(area.clientWidth / cell.width),
      rows: Math.floor(area.clientHeight / cell.height),
    };
  };
  const shrinkTo = ({ columns, rows, smallestType }) => {
    // Roboto Mono's cell is about 0.6 by 1.32 of its size, and is then rounded to whole pixels.
    const estimate = Math.min(area.clientWidth / columns / 0.6, area.clientHeight / rows / 1.32);
    for (let size = Math.min(Math.ceil(estimate), LARGEST_TYPE); size >= smallestType; size -= 0.25) {
      options.fontSize = size;
      if (room().columns >= columns && room().rows >= rows) return true;
    }
    return false;
  };
  options.lineHeight = 1;
  shrinkTo(ROOMY) || shrinkTo(NEEDED);
  // An upright phone has height to spare, and taller lines are easier to tap.
  if (options.fontSize < ROOMY.smallestType && room().rows > 2 * NEEDED.rows) {
    options.lineHeight = TALL_LINES;
  }
  const { columns, rows } = room();
  terminal.resize(Math.max(columns, 1), Math.max(rows, 1));
}

export function cellSize(terminal) {
  const { width, height } = terminal.element.querySelector(".xterm-screen").style;
  return { width: parseFloat(width) / terminal.cols, height: parseFloat(height) / terminal.rows };
}

export function lines(terminal) {
  const { active } = terminal.buffer;
  return Array.from({ length: terminal.rows }, (_, row) => active.getLine(row).translateToString());
}
