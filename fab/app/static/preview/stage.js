// The object itself: in 3D or as fab's picture of it, with the controls that spin and explode it.

import { drawn, tag } from "./elements.js";
import { spin } from "./spin.js";
import { Turntable } from "./turntable.js";

const INCH = 25.4;

export class Stage {
  #turntable = new Turntable();
  #picture = tag("div", { className: "picture" });
  #landed = tag("output", { className: "landed", ariaLabel: "The wheel stopped on" });
  #size = tag("p", { className: "note size" });
  #spinner = null;
  #place = 0;
  #stopSpin = () => {};
  #solid = false;
  #explodes = false;
  #wantsFlat = false;

  #spinButton = tag("button", { type: "button", onclick: () => this.#spin() }, "Spin");
  #slider = tag("input", {
    type: "range", min: 0, max: 1, step: 0.02, value: 0,
    oninput: () => this.#turntable.pose({ apart: this.#slider.valueAsNumber }),
  });
  #explode = tag("label", { className: "explode" }, "Explode", this.#slider);
  #views = [["3D", false], ["Picture", true]].map(([name, flat]) =>
    tag("button", { type: "button", onclick: () => this.#arrange(flat) }, name));
  #switcher = tag("div", { className: "views", role: "group", ariaLabel: "View" }, this.#views);
  #zoom = tag("div", { className: "zoom" }, [
    ["+", "Zoom in", () => this.#turntable.zoomBy(2)],
    ["−", "Zoom out", () => this.#turntable.zoomBy(-2)],
    ["⟲", "Reset the view", () => this.#turntable.reset()],
  ].map(([sign, name, onclick]) => tag("button", { type: "button", ariaLabel: name, title: name, onclick }, sign)));

  #view = tag("div", { className: "view" },
    this.#picture, this.#turntable.element, this.#switcher, this.#zoom, this.#landed);

  /** A line on what was made, which comes with the files. */
  lead = tag("p", { className: "lead made" });

  element = tag("div", { className: "stage" },
    this.#view,
    tag("div", { className: "controls" }, this.#spinButton, this.#explode, this.#size),
    this.lead);

  constructor() {
    this.clear();
  }

  clear() {
    this.lead.textContent = "";
    this.#slider.value = 0;
    this.#turntable.pose({ apart: 0 });
    this.#turntable.reset();
    this.showPicture({ picture: "", spinner: null });
    this.showScene(null);
    this.#view.hidden = false;
  }

  showPicture({ picture, spinner }) {
    this.#picture.replaceChildren(drawn(picture) ?? "");
    this.#view.hidden = !picture;
    this.#spinner = spinner;
    this.#spinButton.hidden = !spinner;
    this.#stopSpin();
    this.#landed.value = "";
    this.#turnTo(spinner?.start ?? 0);
  }

  /** `scene` is null for what has only a picture. */
  showScene(scene) {
    const size = scene && this.#turntable.load(scene);
    this.#turntable.pose({ spinning: scene?.turning ?? 0 });
    this.#solid = Boolean(size);
    this.#explodes = Boolean(scene?.explodes);
    this.#size.textContent = size ? dimensions(size) : "";
    this.#arrange(this.#wantsFlat);
  }

  #arrange(wantsFlat) {
    this.#wantsFlat = wantsFlat;
    const flat = wantsFlat || !this.#solid;
    this.#picture.hidden = !flat;
    this.#turntable.element.hidden = this.#zoom.hidden = flat;
    this.#explode.hidden = flat || !this.#explodes;
    this.#switcher.hidden = !this.#solid;
    this.#views.forEach((button, index) => (button.ariaPressed = String(Boolean(index) === flat)));
  }

  #spin() {
    this.#stopSpin();
    this.#landed.value = "";
    const stopped = (label) => (this.#landed.value = label);
    this.#stopSpin = spin(this.#spinner.sectors, this.#place, (place) => this.#turnTo(place), stopped);
  }

  /** Bring this share of a turn, clockwise round the face, under the pointer. */
  #turnTo(place) {
    this.#place = place;
    this.#picture.querySelector(".turning")?.setAttribute("transform", `rotate(${-360 * place})`);
    this.#turntable.pose({ spun: 360 * (place - (this.#spinner?.start ?? 0)) });
  }
}

function dimensions(size) {
  const inches = size.map((side) => (side / INCH).toFixed(1));
  return `${size.map(Math.round).join(" × ")} mm (${inches.join(" × ")} in)`;
}
