// The object in 3D, turned by mouse, finger or keys.

import { h } from "../elements.js";
import { Renderer } from "./renderer.js";
import { _ } from "../shared/i18n.js";

const DEGREES_PER_PIXEL = 0.45;
const DEGREES_PER_KEY = 10;
const ZOOM = { least: 1, most: 5, step: 1.2 };
const UPRIGHT = { turn: 28, tilt: 16 };
const LYING = { turn: 12, tilt: 52 };
// An object lower than this share of its width is first seen from above.
const LOW = 0.45;
const MOST_PIXELS_PER_POINT = 2;

const within = (value, least, most) => Math.min(most, Math.max(least, value));

export class Turntable {
  #pose = { ...UPRIGHT, zoom: 1, apart: 0, spinning: 0, spun: 0 };
  #home = null;
  #scene = null;
  #renderer;
  #frame = 0;

  constructor() {
    const canvas = h("canvas", {
      tabindex: 0,
      role: "application",
      "aria-label": _("The assembled object. Arrow keys turn it, plus and minus zoom, and Home resets the view."),
    });
    this.element = canvas;
    canvas.addEventListener("pointerdown", (event) => this.#drag(event));
    canvas.addEventListener("keydown", (event) => this.#press(event));
    canvas.addEventListener("wheel", (event) => this.#pinch(event), { passive: false });
    // A computer that wakes from sleep may have dropped all that was drawn.
    canvas.addEventListener("webglcontextlost", (event) => event.preventDefault());
    canvas.addEventListener("webglcontextrestored", () => {
      this.#renderer = undefined;
      if (this.#scene) this.load(this.#scene);
    });
    new ResizeObserver(() => this.#redraw()).observe(canvas);
  }

  /** Returns the object's size, or null if this browser cannot draw it. */
  load(scene) {
    if (this.#renderer === undefined) this.#renderer = Renderer.on(this.element);
    if (!this.#renderer) return null;
    this.#scene = scene;
    const size = this.#renderer.load(scene);
    const home = size[2] < LOW * size[0] ? LYING : UPRIGHT;
    if (home !== this.#home) {
      this.#home = home;
      this.reset();
    }
    this.#redraw();
    return size;
  }

  reset() {
    this.pose({ ...this.#home, zoom: 1 });
  }

  zoomBy(steps) {
    this.pose({ zoom: within(this.#pose.zoom * ZOOM.step ** steps, ZOOM.least, ZOOM.most) });
  }

  /** Change any of what `Renderer.draw` takes. */
  pose(changes) {
    if (Object.entries(changes).some(([name, value]) => this.#pose[name] !== value)) this.#redraw();
    Object.assign(this.#pose, changes);
  }

  #redraw() {
    this.#frame ||= requestAnimationFrame(() => {
      this.#frame = 0;
      this.#draw();
    });
  }

  #draw() {
    const canvas = this.element;
    if (!this.#scene || !canvas.clientWidth) return;
    const density = Math.min(devicePixelRatio, MOST_PIXELS_PER_POINT);
    const [width, height] = [canvas.clientWidth, canvas.clientHeight].map((side) => Math.round(density * side));
    if (canvas.width !== width || canvas.height !== height) Object.assign(canvas, { width, height });
    this.#renderer.draw(this.#pose);
  }

  #turnBy(right, down) {
    const { turn, tilt } = this.#pose;
    this.pose({ turn: turn - right, tilt: within(tilt + down, -90, 90) });
  }

  #drag(start) {
    if (!start.isPrimary || start.button) return;
    const canvas = this.element;
    let last = start;
    canvas.setPointerCapture(start.pointerId);
    canvas.onpointermove = (now) => {
      if (now.pointerId !== start.pointerId) return;
      this.#turnBy(DEGREES_PER_PIXEL * (now.clientX - last.clientX), DEGREES_PER_PIXEL * (now.clientY - last.clientY));
      last = now;
    };
    canvas.onlostpointercapture = () => (canvas.onpointermove = null);
  }

  /** A touchpad's pinch arrives as the wheel with Ctrl. The wheel alone scrolls the page. */
  #pinch(event) {
    if (!event.ctrlKey) return;
    event.preventDefault();
    this.zoomBy(within(-event.deltaY / 20, -1, 1));
  }

  #press(event) {
    const action = {
      ArrowLeft: () => this.#turnBy(-DEGREES_PER_KEY, 0),
      ArrowRight: () => this.#turnBy(DEGREES_PER_KEY, 0),
      ArrowUp: () => this.#turnBy(0, -DEGREES_PER_KEY),
      ArrowDown: () => this.#turnBy(0, DEGREES_PER_KEY),
      "+": () => this.zoomBy(1),
      "=": () => this.zoomBy(1),
      "-": () => this.zoomBy(-1),
      Home: () => this.reset(),
    }[event.key];
    if (!action || event.altKey || event.ctrlKey || event.metaKey) return;
    event.preventDefault();
    action();
  }
}
