// Draws the pickers and unpacks the downloads. Names are only ever set as text.
"use strict";

function add(parent, tag, className, text = "") {
  const child = parent.appendChild(document.createElement(tag));
  child.className = className;
  child.textContent = text;
  return child;
}

function menu(parent, name, choices) {
  const select = add(add(parent, "label", "", name), "select", "");
  select.setAttribute("aria-label", name);
  for (const choice of choices) add(select, "option", "", choice);
  return select;
}

function picker(section) {
  const { keys, games, measures, rows } = JSON.parse(section.dataset.model);
  const choices = add(section, "div", "choices");
  const menus = keys.map((key) => menu(choices, key.name, key.values));
  const measureMenu = menu(choices, "Measure", measures.map((each) => each.name));
  const bars = add(section, "div", "bars");
  const note = add(section, "p", "note");
  bars.setAttribute("aria-live", "polite");
  // A row is its game, then its place in each menu: -1 where that key is another game's.
  const fits = ([, ...places]) => places.every((p, i) => p < 0 || p === menus[i].selectedIndex);

  function draw() {
    const measure = measures[measureMenu.selectedIndex];
    bars.replaceChildren();
    games.forEach((game, place) => {
      const row = rows.findIndex((each) => each[0] === place && fits(each));
      const line = add(bars, "div", "game");
      add(line, "span", "name", game.name);
      add(line, "span", "value", row < 0 ? "not run" : measure.texts[row]);
      const bar = add(add(line, "div", "track"), "div", "bar");
      bar.style.width = `${row < 0 ? 0 : measure.lengths[row]}%`;
      bar.style.setProperty("--light", game.light);
      bar.style.setProperty("--dark", game.dark);
    });
    note.textContent = measure.note;
  }

  // A sampled sweep lacks most combinations, so the other menus move to one that it has.
  function settle(changed) {
    if (rows.some(fits)) return;
    const [, ...places] = rows.find((row) => row[changed + 1] === menus[changed].selectedIndex);
    places.forEach((place, i) => { if (place >= 0) menus[i].selectedIndex = place; });
  }

  menus.forEach((each, i) => each.addEventListener("change", () => { settle(i); draw(); }));
  measureMenu.addEventListener("change", draw);
  draw();
}

async function unpack(carrier) {
  const bytes = Uint8Array.from(atob(carrier.dataset.gzip), (letter) => letter.charCodeAt(0));
  const stream = new Blob([bytes]).stream().pipeThrough(new DecompressionStream("gzip"));
  const json = new Response(stream, { headers: { "Content-Type": "application/json" } });
  const url = URL.createObjectURL(await json.blob());
  for (const link of document.querySelectorAll("a[download]")) {
    if (link.download === carrier.download) link.href = url;
  }
}

document.querySelectorAll(".picker").forEach(picker);
document.querySelectorAll("a[data-gzip]").forEach(unpack);
