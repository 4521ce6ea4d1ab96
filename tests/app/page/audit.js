// What is wrong with all but the preview, which has tests of its own. Contrast is WCAG's.
() => {
  for (const fold of document.querySelectorAll("#form details")) fold.open = true;
  document.querySelector(".more[aria-expanded=false]")?.click();
  const pen = new OffscreenCanvas(1, 1).getContext("2d", { willReadFrequently: true });
  const known = new Map();
  const rgba = (colour) => {
    if (!known.has(colour)) {
      pen.clearRect(0, 0, 1, 1);
      pen.fillStyle = colour;
      pen.fillRect(0, 0, 1, 1);
      known.set(colour, [...pen.getImageData(0, 0, 1, 1).data]);
    }
    return known.get(colour);
  };
  const light = (colour) => rgba(colour).slice(0, 3).map((v) => v / 255)
    .map((v) => (v <= 0.04045 ? v / 12.92 : ((v + 0.055) / 1.055) ** 2.4))
    .reduce((sum, v, n) => sum + v * [0.2126, 0.7152, 0.0722][n], 0.05);
  const ground = (e) => {
    const colour = getComputedStyle(e).backgroundColor;
    return rgba(colour)[3] ? colour : ground(e.parentElement);
  };
  const contrast = (a, b) => Math.max(light(a) / light(b), light(b) / light(a));

  const faults = [];
  if (document.documentElement.scrollWidth > innerWidth) faults.push("the page is too wide");
  for (const e of document.querySelectorAll("body *:not(#preview *, svg *, option, .unseen)")) {
    if (!e.checkVisibility({ visibilityProperty: true }) || e.closest(":disabled")) continue;
    const [style, box] = [getComputedStyle(e), e.getBoundingClientRect()];
    const fault = (what) => faults.push(`${what}: ${e.outerHTML.slice(0, 120)}`);
    const isField = e.matches("select, textarea, input:not([type])");
    const hasWords = [...e.childNodes].some((node) => node.nodeType === 3 && node.data.trim());
    if ((hasWords || isField || e.matches(".icon")) && contrast(style.color, ground(e)) < 4.5) fault("faint");
    if (e.placeholder && contrast(getComputedStyle(e, "::placeholder").color, ground(e)) < 4.5) fault("faint hint");
    const edge = getComputedStyle(e.closest(".length") ?? e).borderTopColor;
    if (isField && contrast(edge, ground(e.parentElement)) < 3) fault("faint edge");
    if (box.right > innerWidth && !e.closest(".scroller")) fault("off the screen");
    if ((isField || e.matches("button")) && Math.min(box.width, box.height) < 24) fault("small");
  }
  return faults;
}
