// A press counts only for what the user saw: the second half of a double click, or the click that
// follows a touch, must not reach a button that has appeared under the pointer meanwhile.
// A button with data-once takes a double click for one.

const doubleClickTime = 400;
const doubleClickReach = 16;

/** @type {{control: Element | null, time: number, x: number, y: number} | undefined} */
let lastPress;
let wasElsewhere = false;
let isStray = false;

/** @type {(event: Event) => Element | null} */
const controlOf = ({ target }) => (target instanceof Element ? target.closest("button") : null);

/** @param {Event} event */
function swallow(event) {
  event.preventDefault();
  event.stopPropagation();
}

/** @param {PointerEvent} event */
function onPress(event) {
  const press = { control: controlOf(event), time: event.timeStamp, x: event.clientX, y: event.clientY };
  const last = lastPress;
  const isOnBoard = [press, last].every((each) => each?.control?.matches(".square"));
  wasElsewhere = Boolean(last?.control && press.control) && last?.control !== press.control && !isOnBoard;
  isStray =
    wasElsewhere &&
    last !== undefined &&
    press.time - last.time < doubleClickTime &&
    Math.hypot(press.x - last.x, press.y - last.y) < doubleClickReach;
  if (isStray) swallow(event);
  else lastPress = press;
}

/** @param {MouseEvent} event */
function onClick(event) {
  const control = controlOf(event);
  if (!control || event.detail === 0) return; // by a key
  // The system may allow a double click more time than we do.
  const isSecond = event.detail === 2 && (wasElsewhere || control.hasAttribute("data-once"));
  if (isStray || isSecond || control !== lastPress?.control) swallow(event);
}

export function guardPointer() {
  addEventListener("pointerdown", onPress, { capture: true });
  addEventListener("click", onClick, { capture: true });
}
