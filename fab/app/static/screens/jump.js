// A floating button that leads to a fault which is out of view or else, on a phone, to the preview.

import { _ } from "../shared/i18n.js";

const [jump, preview] = ["#jump", "#preview"].map((id) => document.querySelector(id));
const watcher = new IntersectionObserver(
  (entries) => jump.classList.toggle("arrived", entries.at(-1).isIntersecting),
  { rootMargin: "-60px 0px -40px 0px" });

export function leadTo(fault, previewWords) {
  watcher.disconnect();
  watcher.observe(fault ?? preview);
  jump.textContent = fault ? _("Show what needs mending") : previewWords;
  jump.classList.toggle("mend", Boolean(fault));
  jump.onclick = () => {
    (fault ?? preview).scrollIntoView({ block: fault ? "center" : "start" });
    (fault ? fault.control : preview)?.focus({ preventScroll: true });
  };
}
