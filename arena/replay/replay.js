const element = id => document.getElementById(id);

// Step 0 is the deal, step n is turn n, and a side's last step is how its game ended.
const lastStep = Math.max(...sides.map(side => side.frames.length - 1));
let step = 0;

// A script cannot measure the printed page, so this is the room for a board on A4.
const paper = { width: 700, height: 680 / sides.length };
let printing = false;

// A card is never too small for its location and its face. A long word takes several lines.
const letters = Math.min(12, Math.max(...deck.map(face => [...face].length)));
const smallest = Math.max(36, 8 * letters + 10), largest = 112;
document.body.style.setProperty("--letters", letters);

for (const side of sides) {
  side.board = element("board" + side.suffix);
  side.log = element("log" + side.suffix);
  side.words = element("status" + side.suffix).parentElement;
  side.cards = deck.map((_, location) => {
    const card = side.board.appendChild(document.createElement("div"));
    card.dataset.location = location;
    card.title = "location " + location;
    return card;
  });
}

// arrange picks the number of columns that gives the largest cards. If the smallest do not fit, the page scrolls.
function arrange() {
  const roomOf = side => printing ? paper : side.board.parentElement.getBoundingClientRect();
  const rowsOf = columns => Math.ceil(deck.length / columns);
  const mostColumns = Math.max(1, Math.floor(roomOf(sides[0]).width / smallest));
  document.body.style.setProperty("--least-height", rowsOf(mostColumns) * smallest + "px");
  for (const side of sides) {
    const { width, height } = roomOf(side);
    let best = { size: 0 };
    for (let columns = Math.min(mostColumns, deck.length); columns >= 1; columns--) {
      const size = Math.max(smallest, Math.min(width / columns, height / rowsOf(columns), largest));
      if (size > best.size) best = { size, rows: rowsOf(columns) };
    }
    side.board.style.setProperty("--columns", Math.ceil(deck.length / best.rows));
    side.board.style.setProperty("--cell", best.size + "px");
  }
}

function write(side, frame) {
  for (const part of ["status", "kind", "why", "holding"]) element(part + side.suffix).textContent = frame[part] ?? "";
}

// keepRoom makes room for the longest words of any turn, so that the board stands still.
function keepRoom() {
  const length = frame => [frame.status, frame.kind, frame.why, frame.holding].join("").length;
  document.body.style.setProperty("--words", "0");
  for (const side of sides) write(side, side.frames.slice(0, -1).reduce((a, b) => length(b) > length(a) ? b : a));
  document.body.style.setProperty("--words", Math.max(...sides.map(side => side.words.offsetHeight)) + "px");
}

function draw(side) {
  const frames = side.frames.slice(0, step + 1), frame = frames.at(-1), looks = [];
  for (const { changes } of frames) Object.assign(looks, changes);
  side.cards.forEach((card, location) => {
    const look = looks[location];
    card.className = "card " + look;
    card.classList.toggle("mate", frame.mates?.includes(location) ?? false);
    card.classList.toggle("knew", frame.knew?.includes(location) ?? false);
    card.classList.toggle("bad", frame.bad?.includes(location) ?? false);
    card.textContent = look === "unseen" || look === "gone" ? "" : deck[location];
  });
  write(side, frame);
  side.log.textContent = frame.log ?? "";
}

function show(wanted) {
  step = Math.max(0, Math.min(lastStep, wanted));
  sides.forEach(draw);
  for (const link of document.querySelectorAll("#notices a")) link.classList.toggle("here", link.hash === "#turn=" + step);
  element("slider").value = step;
  // A button that is disabled outright would lose the focus.
  element("first").ariaDisabled = element("back").ariaDisabled = step === 0;
  element("last").ariaDisabled = element("next").ariaDisabled = step === lastStep;
  arrange();
  for (const side of sides) if (step === side.frames.length - 1) side.log.scrollIntoView({ block: "nearest" });
}

// Browsers limit how often the address may change, so a held key or a drag writes it only at its end.
const writeAddress = () => history.replaceState(null, "", "#turn=" + step);
const readAddress = () => show(Number(/^#turn=(\d+)$/.exec(location.hash)?.[1] ?? 0));

const moves = { first: () => 0, back: () => step - 1, next: () => step + 1, last: () => lastStep };
const keys = { Home: moves.first, ArrowLeft: moves.back, ArrowRight: moves.next, End: moves.last };
for (const [id, move] of Object.entries(moves)) {
  element(id).addEventListener("click", () => {
    show(move());
    writeAddress();
  });
}
addEventListener("keydown", event => {
  if (!keys[event.key] || event.altKey || event.ctrlKey || event.metaKey) return;
  event.preventDefault();
  show(keys[event.key]());
});
addEventListener("keyup", event => keys[event.key] && writeAddress());
addEventListener("hashchange", readAddress);
element("slider").max = lastStep;
element("slider").addEventListener("input", event => show(Number(event.target.value)));
element("slider").addEventListener("change", writeAddress);
function layOut(forPaper) {
  printing = forPaper;
  keepRoom();
  sides.forEach(draw);
  arrange();
}
addEventListener("resize", () => layOut(printing));
addEventListener("beforeprint", () => layOut(true));
addEventListener("afterprint", () => layOut(false));
layOut(false);
readAddress();
