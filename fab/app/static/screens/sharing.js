// The owner's screen for sharing fab with other computers: the link, and its QR code for a projector.

import { button, h, select, showDialog } from "../elements.js";
import { _ } from "../shared/i18n.js";
import { session, setSharing } from "../state/session.js";
import { attempt, clearNotice, notify } from "./notice.js";

export const SHARING_ADDRESS = "#/share";

const root = document.querySelector("#sharing");

// `onChange` is called when sharing has started or stopped.
export function drawSharing(onChange) {
  async function change(on, renew) {
    clearNotice();
    root.inert = true;
    await attempt(() => setSharing(on, renew));
    root.inert = false;
    onChange();
    drawSharing(onChange);
    root.querySelector("h1").focus();
  }
  root.replaceChildren(...(session.links.length ? drawLink(change) : drawOffer(change)));
}

const renewButton = (change) => button(_("New link"), () => showDialog(_("Make a new link?"),
  h("p", {}, _("fab will be shared by a new link. The old one and its QR code stop working, for everyone who has them.")),
  [[_("Make a new link"), () => change(true, true)]]), { class: "quiet" });

const drawOffer = (change) => [
  h("section", { class: "card intro" },
    h("h1", { tabindex: -1 }, _("Share fab with your class")),
    h("p", {}, _("Chromebooks, tablets and other computers on this network open a link, and install nothing. "
      + "This computer does the work, so leave it on and awake.")),
    h("ul", {},
      h("li", {}, _("Only people with the link get in. It is the same each time that you share.")),
      h("li", {}, _("Each browser sees its own designs alone, and none can reach your files.")),
      h("li", {}, _("Their names and files come here unencrypted, and stay in memory for up to {minutes} minutes.", session)),
      h("li", {}, _("Your firewall may ask whether Python can accept connections. Allow it, or the link will not open."))),
    h("div", { class: "choices" }, button(_("Start sharing"), () => change(true), { class: "primary" }), renewButton(change))),
];

function drawLink(change) {
  const code = h("img", { class: "code", alt: _("The link as a QR code") });
  const link = h("a", { class: "link", target: "_blank" });
  function show({ address, code: picture }) {
    const { origin, pathname } = new URL(address);
    code.src = picture;
    link.href = address;
    link.replaceChildren(h("span", {}, `${origin}/`), h("span", {}, pathname.slice(1)));
  }
  show(session.links[0]);
  const copy = () => attempt(async () => {
    await navigator.clipboard.writeText(link.href);
    notify(_("The link is copied."));
  });
  const networks = session.links.map(({ address }, n) => [n, new URL(address).hostname]);
  return [
    code,
    h("section", {},
      h("h1", { tabindex: -1 }, _("Scan this, or open the link")),
      link,
      h("div", { class: "choices" },
        button(_("Copy link"), copy, { class: "primary" }), button(_("Stop sharing"), () => change(false)), renewButton(change)),
      h("p", { class: "note" }, _("If it does not open, check that both are on the same network, and that this "
        + "computer’s firewall lets Python accept connections. Some school networks keep devices apart.")),
      networks.length > 1 && h("label", { class: "note" }, _("Or try another of this computer’s addresses:"), " ",
        select(networks, 0, { onchange: ({ target }) => show(session.links[target.value]) }))),
  ];
}
