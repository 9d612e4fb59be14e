const DOUBLE_TAP_MS = 400;
const FINGER_PX = 24;

// A double tap goes by place, not by button: the first tap often puts another button under the
// finger, as Hang up becomes Call. Controls marked data-repeats are meant to be tapped fast.
export function ignoreDoubleTaps() {
  let last = { timeStamp: -Infinity };
  const filter = (tap) => {
    const byKeyboard = tap.detail === 0;
    if (byKeyboard || !tap.target.closest("button")) return;
    const near = Math.hypot(tap.clientX - last.x, tap.clientY - last.y) < FINGER_PX;
    if (near && tap.timeStamp - last.timeStamp < DOUBLE_TAP_MS) {
      tap.preventDefault();
      tap.stopPropagation();
    } else if (!tap.target.closest("[data-repeats]")) {
      last = { x: tap.clientX, y: tap.clientY, timeStamp: tap.timeStamp };
    }
  };
  document.addEventListener("click", filter, { capture: true });
}
