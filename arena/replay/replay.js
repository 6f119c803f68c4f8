const element = id => document.getElementById(id);

// Step 0 is the deal, step n is turn n, and a side's last step is how its game ended.
const lastStep = Math.max(...sides.map(side => side.frames.length - 1));
let step = 0;

// A script cannot measure the printed page, so this is the room for a board on A4.
const paper = { width: 700, height: 800 / sides.length };
let printing = false;

for (const side of sides) {
  side.board = element("board" + side.suffix);
  side.cards = deck.map((_, location) => {
    const card = side.board.appendChild(document.createElement("div"));
    card.dataset.location = location;
    card.title = "location " + location;
    return card;
  });
  new ResizeObserver(() => arrange(side.board)).observe(side.board.parentElement);
}

// arrange picks the number of columns that gives the largest cards.
function arrange(board) {
  const { width, height } = printing ? paper : board.parentElement.getBoundingClientRect();
  let best = { size: -1 };
  for (let columns = deck.length; columns >= 1; columns--) {
    const rows = Math.ceil(deck.length / columns);
    const size = Math.min(width / columns, height / rows, 112);
    if (size > best.size) best = { size, columns, rows };
  }
  board.style.setProperty("--columns", Math.ceil(deck.length / best.rows));
  board.style.setProperty("--rows", best.rows);
  board.classList.toggle("tight", best.size < 30);
}

function draw(side) {
  const frames = side.frames.slice(0, step + 1), frame = frames.at(-1), looks = [];
  for (const { changes } of frames) Object.assign(looks, changes);
  side.cards.forEach((card, location) => {
    const look = looks[location];
    card.className = "card " + look;
    card.classList.toggle("mate", frame.mates?.includes(location) ?? false);
    card.classList.toggle("bad", frame.bad?.includes(location) ?? false);
    card.textContent = look === "unseen" || look === "gone" ? "" : deck[location];
  });
  for (const words of ["status", "holding", "why"]) element(words + side.suffix).textContent = frame[words] ?? "";
}

function show(wanted) {
  step = Math.max(0, Math.min(lastStep, wanted));
  sides.forEach(draw);
  for (const link of document.querySelectorAll("#notices a")) link.classList.toggle("here", link.hash === "#turn=" + step);
  element("slider").value = step;
  element("first").disabled = element("back").disabled = step === 0;
  element("last").disabled = element("next").disabled = step === lastStep;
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
function arrangeAll(forPaper) {
  printing = forPaper;
  for (const side of sides) arrange(side.board);
}
addEventListener("beforeprint", () => arrangeAll(true));
addEventListener("afterprint", () => arrangeAll(false));
arrangeAll(false);
readAddress();
