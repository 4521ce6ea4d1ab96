// The object itself: in 3D or as fab's picture of it, with the controls that turn and explode it.

import { button, h, parsePicture } from "../elements.js";
import { _, formatNumber, pgettext } from "../shared/i18n.js";
import { animateSpin, pickLanding } from "../shared/spin.js";
import { Turntable } from "./turntable.js";

const INCH = 25.4;

export class Stage {
  #turntable = new Turntable();
  #picture = h("div", { class: "picture", "data-waiting": _("The picture appears here.") });
  #landed = h("output", { class: "landed", "aria-label": _("The wheel stopped on") });
  #size = h("p", { class: "note size" });
  #spinner = null;
  #place = 0;
  #motion = null;
  #solid = false;
  #explodes = false;
  #wantsFlat = false;

  #spinButton = button(_("Turn it"), () => this.#spin());
  #slider = h("input", {
    type: "range", min: 0, max: 1, step: 0.02, value: 0,
    oninput: () => this.#turntable.pose({ apart: this.#slider.valueAsNumber }),
  });
  #explode = h("label", { class: "explode" }, pgettext("slider that pulls the parts apart", "Explode"), this.#slider);
  #views = [["3D", false], [pgettext("view that is not 3D", "Picture"), true]].map(([name, flat]) => button(name, () => this.#arrange(flat)));
  #switcher = h("div", { class: "views", role: "group", "aria-label": pgettext("of the object", "View") }, this.#views);
  #zoom = h("div", { class: "zoom" }, [
    ["+", _("Zoom in"), () => this.#turntable.zoomBy(2)],
    ["−", _("Zoom out"), () => this.#turntable.zoomBy(-2)],
    ["⟲", _("Reset the view"), () => this.#turntable.reset()],
  ].map(([sign, name, onclick]) => button(sign, onclick, { "aria-label": name, title: name })));

  #view = h("div", { class: "view" },
    this.#picture, this.#turntable.element, this.#switcher, this.#zoom, this.#landed);

  /** A line on what was made, which comes with the files. */
  lead = h("p", { class: "lead made" });

  element = h("div", { class: "stage" },
    this.#view,
    h("div", { class: "controls" }, this.#spinButton, this.#explode, this.#size),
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
    this.#picture.replaceChildren(parsePicture(picture) ?? "");
    this.#view.hidden = !picture;
    this.#spinner = spinner;
    this.#spinButton.hidden = !spinner;
    this.#motion?.cancel();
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
    for (const [index, view] of this.#views.entries()) view.ariaPressed = String(Boolean(index) === flat);
  }

  #spin() {
    this.#motion?.cancel();
    this.#landed.value = "";
    const { label, place } = pickLanding(this.#spinner.sectors);
    this.#motion = animateSpin(this.#place, place, (passing) => this.#turnTo(passing), () => {
      this.#landed.value = label;
    });
  }

  /** Bring this share of a turn, clockwise round the face, under the pointer. */
  #turnTo(place) {
    this.#place = place;
    this.#picture.querySelector(".turning")?.setAttribute("transform", `rotate(${-360 * place})`);
    this.#turntable.pose({ spun: 360 * (place - (this.#spinner?.start ?? 0)) });
  }
}

function dimensions(size) {
  const inches = size.map((side) => formatNumber(side / INCH, 1));
  return `${size.map(Math.round).join(" × ")} mm (${inches.join(" × ")} in)`;
}
