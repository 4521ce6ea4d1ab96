// Shows the settings that the readings give, and saves them.

const field = (id) => document.getElementById(id);
const typed = (id) => field(id)?.value.trim() ?? "";
const nameOf = (key) => (key === "pegs.diameter" ? "--peg" : key.split(".").at(-1));

function show() {
  const { settings, dowel, faults } = settingsFrom(drawn, typed, { millimetres, nameOf, unit: "mm" });
  for (const input of document.querySelectorAll("input, select")) {
    input.setAttribute("aria-invalid", faults.has(input.id));
    field(`${input.id}-fault`).textContent = faults.get(input.id) ?? "";
  }

  const found = Object.entries(settings).filter(([, value]) => !Number.isNaN(value));
  const keys = new Map([...drawn.given, ...found.map(([key, value]) => [key, mm(value)])]);
  const lines = ["material:", ...[...keys].map(([key, value]) => `  ${key}: ${value}`)];
  const pegs = `pegs: {diameter: ${mm(dowel)}}`;
  const hasDowel = Boolean(typed("dowel") || typed("peg")) && !Number.isNaN(dowel);
  if (hasDowel) lines.push(`# ${_("In a wheel's own config, also write")}  ${pegs}`);
  field("settings").textContent = lines.join("\n");
  field("pegs").textContent = pegs;
  field("for-wheel").hidden = !hasDowel;

  field("doubt").textContent = [_("Mend the marked readings before you save."), ...faults.values()].join(" ");
  field("doubt").hidden = !faults.size;
  field("save").disabled = faults.size > 0 || !found.length;

  const again = { "--thickness": settings.thickness, "--kerf": settings.kerf, "--peg": dowel };
  field("again").textContent = Object.entries(again)
    .filter(([, value]) => !Number.isNaN(value))
    .reduce((command, [flag, value]) =>
      command.replace(new RegExp(`${flag} \\S+`), `${flag} ${Number(value.toFixed(2))}`), drawn.command);
}

field("save").addEventListener("click", () => {
  const link = document.createElement("a");
  link.href = `data:text/yaml;charset=utf-8,${encodeURIComponent(field("settings").textContent + "\n")}`;
  link.download = "my-stock.yaml";
  link.click();
});
document.addEventListener("input", show);
// After Back, the browser refills the fields only once the page has been shown.
window.addEventListener("pageshow", () => setTimeout(show));
show();
