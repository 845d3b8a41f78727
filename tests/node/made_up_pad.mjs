// A gamepad with the standard mapping, for browsers that have none.

export const BUTTONS = { A: 0, B: 1, X: 2, Y: 3, LB: 4, RB: 5, Select: 8, Start: 9, Up: 12, Down: 13, Left: 14, Right: 15 };

/** Runs in the page. Each of the methods of `pad` ends once the page has looked at what it did. */
export function madeUpPad() {
  const gamepad = { index: 0, connected: false, mapping: "standard", axes: [0, 0, 0, 0], buttons: Array.from({ length: 17 }, () => ({ pressed: false })) };
  let noteLook = () => {};
  const look = () => new Promise((resolve) => (noteLook = resolve));
  const announce = (type) => dispatchEvent(Object.assign(new Event(type), { gamepad }));
  navigator.getGamepads = () => {
    noteLook();
    return [gamepad.connected ? gamepad : null, null, null, null];
  };
  window.pad = {
    set(button, pressed) {
      gamepad.buttons[button] = { pressed };
      return look();
    },
    async push(button) {
      await this.set(button, true);
      await this.set(button, false);
    },
    /** Moves the left stick sideways. */
    tilt(value) {
      gamepad.axes[0] = value;
      return look();
    },
    /** A browser reveals a pad while its first press is still down. This one is of Start, which must do nothing. */
    async plugIn() {
      [gamepad.connected, gamepad.buttons[9]] = [true, { pressed: true }];
      announce("gamepadconnected");
      await look();
      await this.set(9, false);
    },
    unplug() {
      gamepad.connected = false;
      announce("gamepaddisconnected");
    },
  };
}

/** Calls a method of the pad of a page that runs `madeUpPad`. */
export const pad = (page, method, ...parameters) => page.evaluate(([method, parameters]) => window.pad[method](...parameters), [method, parameters]);

export async function pushButtons(page, ...names) {
  for (const name of names) await pad(page, "push", BUTTONS[name]);
}
