// Opened from a disk, the page knows its own folder, so its command can work from any other.
{
  const path = decodeURIComponent(location.pathname);
  const folder = path.replace(/^\/(?=[A-Z]:)/i, "").replace(/[^/]*$/, "");
  const quotable = !/["$`!%\\]/.test(folder);
  if (location.protocol === "file:" && !location.host && quotable) {
    for (const word of document.querySelectorAll("#command span")) {
      const [, file] = word.textContent.match(/.*\/(.+)/) ?? [];
      if (file) word.textContent = `"${folder}${file}"`;
    }
    document.getElementById("where").remove();
  }
}
