// Draws the pickers, marks tables that scroll, and unpacks the downloads. Names are only ever set as text.
"use strict";

function add(parent, tag, className, text = "") {
  const child = parent.appendChild(document.createElement(tag));
  child.className = className;
  child.textContent = text;
  return child;
}

function menu(parent, name) {
  const select = add(add(parent, "label", "", name), "select", "");
  select.setAttribute("aria-label", name);
  // Else, on Back, the browser puts old picks in the menus and does not tell the bars.
  select.setAttribute("autocomplete", "off");
  return select;
}

// Offers the labels at these places, and picks the one nearest to the place that is wanted.
function offer(select, labels, places, wanted) {
  select.replaceChildren(...places.map((place) => new Option(labels[place], place)));
  select.disabled = !places.length;
  const gap = (place) => Math.abs(place - wanted);
  const pick = places.reduce((best, place) => (gap(place) < gap(best) ? place : best), places[0]);
  select.value = pick;
  return pick;
}

function picker(section, number) {
  const { keys, games, measures, rows } = JSON.parse(section.dataset.model);
  const choices = add(section, "div", "choices");
  const menus = [...keys, { name: "Measure" }].map((key) => menu(choices, key.name));
  const bars = add(section, "div", "bars");
  const note = add(section, "p", "note");
  bars.setAttribute("aria-live", "polite");
  // What the reader last chose in each menu. The history keeps it, for Back and reload.
  const wanted = menus.map((_, i) => history.state?.[number]?.[i] ?? 0);

  // A sampled sweep lacks most combinations, so each menu offers what goes with those before it.
  // A row is its game, then its place in each menu: -1 where that key is another game's.
  function draw() {
    let left = [...rows.keys()];
    keys.forEach((key, i) => {
      const held = new Set(left.map((row) => rows[row][i + 1]));
      const places = [...key.values.keys()].filter((place) => held.has(place));
      const pick = offer(menus[i], key.values, places, wanted[i]);
      left = left.filter((row) => [-1, pick].includes(rows[row][i + 1]));
    });
    const names = measures.map((each) => each.name);
    const measure = measures[offer(menus.at(-1), names, [...names.keys()], wanted.at(-1))];
    bars.replaceChildren();
    games.forEach((game, place) => {
      const row = left.find((each) => rows[each][0] === place);
      const line = add(bars, "div", "game");
      add(line, "span", "name", game.name);
      add(line, "span", "value", row === undefined ? "not run" : measure.texts[row]);
      const length = row === undefined ? 0 : measure.lengths[row];
      const bar = add(add(line, "div", "track"), "div", length === null ? "bar endless" : "bar");
      bar.style.width = length === 0 ? "0" : `max(2px, ${length ?? 100}%)`;
      bar.style.setProperty("--light", game.light);
      bar.style.setProperty("--dark", game.dark);
    });
    note.textContent = measure.note;
  }

  const remember = () => history.replaceState({ ...history.state, [number]: wanted }, "");
  menus.forEach((each, i) => each.addEventListener("change", () => {
    wanted[i] = Number(each.value);
    draw();
    remember();
  }));
  addEventListener("hashchange", remember);
  draw();
}

// A phone hides scroll bars, so a table that does not fit says so.
function signpost(box) {
  const sign = add(box.parentNode, "p", "note sign");
  box.before(sign);
  new ResizeObserver(() => {
    const sideways = box.scrollWidth > box.clientWidth, down = box.scrollHeight > box.clientHeight;
    const ways = [sideways && "sideways →", down && "down ↓"].filter(Boolean);
    sign.textContent = ways.length ? `This table scrolls ${ways.join(" and ")}` : "";
  }).observe(box);
}

async function unpack(carrier) {
  const bytes = Uint8Array.from(atob(carrier.dataset.gzip), (letter) => letter.charCodeAt(0));
  const stream = new Blob([bytes]).stream().pipeThrough(new DecompressionStream("gzip"));
  const file = new Response(stream, { headers: { "Content-Type": "application/octet-stream" } });
  const url = URL.createObjectURL(await file.blob());
  for (const link of document.querySelectorAll("a[download]")) {
    if (link.download === carrier.download) link.href = url;
  }
}

document.querySelectorAll(".picker").forEach(picker);
document.querySelectorAll(".scrolls").forEach(signpost);
document.querySelectorAll("a[data-gzip]").forEach(unpack);
