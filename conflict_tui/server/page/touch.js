// Turns a finger into a mouse: a tap clicks, a swipe up or down turns the wheel, and a swipe
// sideways presses an arrow key.
import { cellSize } from "./terminal.js";

const TAP_PIXELS = 10;
const SIDEWAYS_PIXELS = 40;

export function followTouches(terminal, area, press) {
  const screen = terminal.element.querySelector(".xterm-screen");
  let touch = null;

  const dispatch = (Kind, name, details) => {
    const place = { clientX: touch.x, clientY: touch.y, bubbles: true, cancelable: true };
    screen.dispatchEvent(new Kind(name, { ...place, ...details }));
  };

  const start = ({ touches }) => {
    const { clientX: x, clientY: y } = touches[0];
    touch = touches.length === 1 ? { x, y, direction: null, steps: 0 } : null;
  };

  const move = ({ touches }) => {
    if (!touch) return;
    const [right, up] = [touches[0].clientX - touch.x, touch.y - touches[0].clientY];
    if (!touch.direction && Math.hypot(right, up) > TAP_PIXELS) {
      touch.direction = Math.abs(right) > Math.abs(up) ? "sideways" : "vertical";
    }
    if (touch.direction === "vertical") {
      const wanted = Math.trunc(up / Math.max(cellSize(terminal).height, 2 * TAP_PIXELS));
      while (touch.steps !== wanted) {
        const step = Math.sign(wanted - touch.steps);
        dispatch(WheelEvent, "wheel", { deltaY: step, deltaMode: WheelEvent.DOM_DELTA_LINE });
        touch.steps += step;
      }
    } else if (touch.direction && !touch.steps && Math.abs(right) > SIDEWAYS_PIXELS) {
      press(right > 0 ? "right" : "left");
      touch.steps = 1;
    }
  };

  const end = (event) => {
    if (touch && !touch.direction) {
      event.preventDefault(); // Otherwise the browser would click a second time.
      dispatch(MouseEvent, "mousedown", { buttons: 1 });
      dispatch(MouseEvent, "mouseup");
    }
    touch = null;
  };

  area.addEventListener("touchstart", start, { passive: true });
  area.addEventListener("touchmove", move, { passive: true });
  area.addEventListener("touchend", end);
}
