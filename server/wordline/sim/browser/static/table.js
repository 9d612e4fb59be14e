import { byId, draw, fromTemplate, h, plural, setText } from "./dom.js";

const CONSONANTS = [..."bcdfghjklmnpqrstvwxyz"];
const GAMES = { axe: "Axe-a-Word", wars: "Wordie Wars" };
const STAGES = {
  choose: "Choosing a category",
  contest: "Everyone answers",
  scoop: "A longer word scoops the win",
  challenge: "Challenge the word, or allow it",
};
// Which cells of a three-by-three grid hold a pip.
const PIPS = [[4], [2, 6], [2, 4, 6], [0, 2, 6, 8], [0, 2, 4, 6, 8], [0, 2, 3, 5, 6, 8]];

const names = new Intl.ListFormat("en");
const hourglass = fromTemplate("hourglass");

export function drawTable({ timer, phone, ...table } = {}) {
  draw(byId("table"), table, table.game ? game : invitation);
  hourglass.hidden = !timer;
  if (!timer) return;
  const left = Math.max(0, timer.left);
  hourglass.style.setProperty("--left", Math.min(1, left / timer.total));
  setText(hourglass.querySelector("span"), `${Math.ceil(left)} s`);
}

function invitation() {
  return [
    h("header", {}, h("h2", {}, GAMES.axe)),
    h("p", {}, "Make words until the consonants run out. Each can be used only once."),
    cards("fjord"),
    h("header", { class: "second" }, h("h2", {}, GAMES.wars)),
    h("p", {}, "Answer word questions to win letter cards, then go out with five or more."),
    h("div", { class: "dice" }, categoryDie("Word Nerd"), partnerDie(5)),
  ];
}

function game(table) {
  const board = table.phase === "lobby" ? lobby : table.game === "axe" ? axe : wars;
  return [
    h("header", {}, h("h2", {}, GAMES[table.game]), h("p", { class: "news" }, news(table))),
    ...board(table),
    h("ol", { class: "seats" }, table.seats.map((each) => seat(each, table))),
  ];
}

function news({ phase, winners, waiting_for: waiting }) {
  if (phase === "lobby") return "Lobby";
  if (phase === "over") return winners.length ? `Won by ${names.format(winners)}` : "Game over";
  return waiting.length ? `${names.format(waiting)} to play` : "";
}

function lobby({ code }) {
  return code ? [h("p", {}, "Text this code from another phone to join."), cards(code)] : [];
}

function axe({ left, initial, seats }) {
  const shared = typeof left === "string" && seats.every((each) => each.left == null);
  return [
    shared && consonants(left),
    initial && h("p", {}, "The next word starts with ", h("b", {}, initial.toUpperCase()), "."),
  ];
}

function wars({ phase, stage, category_die: category, partner_die: pips, question, out }) {
  const playing = phase === "playing";
  const dice = playing && !out ? [category && categoryDie(category), pips && partnerDie(pips)] : [];
  return [
    playing && h("div", { class: "dice" }, dice, hourglass),
    question &&
      h(
        "div",
        { class: "question", "data-category": question.category.toLowerCase() },
        h("h3", {}, question.category),
        h("p", {}, question.text),
      ),
    out && [h("p", {}, `${out.name} went out with`), cards(out.word)],
    playing && STAGES[stage] && h("p", {}, `${STAGES[stage]}.`),
  ];
}

function seat({ name, score, words = [], cards: hand, left, bot, away }, table) {
  const { game, phase, roller, partner, winners, waiting_for: waiting } = table;
  const playing = phase === "playing";
  const tags = {
    winner: winners.includes(name),
    roller: playing && name === roller,
    partner: playing && name === partner,
    bot,
    away,
  };
  const total = game === "axe" ? h("strong", {}, score) : plural(hand?.length ?? 0, "card");
  return h(
    "li",
    { "aria-current": playing && waiting.includes(name) },
    h(
      "div",
      { class: "who" },
      h("b", {}, name),
      Object.keys(tags).map((tag) => tags[tag] && h("span", { class: `tag ${tag}` }, tag)),
      phase !== "lobby" && h("span", { class: "score" }, total),
    ),
    game === "axe" && words.length > 0 && h("p", { class: "words" }, words.join(" · ")),
    typeof left === "string" && consonants(left),
    hand && cards(hand),
  );
}

function picture(kind, label, parts) {
  return h("div", { class: kind, role: "img", "aria-label": label }, parts);
}

const spelled = (letters) => [...letters.toUpperCase()].join(" ");

function consonants(left) {
  const tiles = CONSONANTS.map((letter) => h(left.includes(letter) ? "b" : "s", {}, letter));
  return picture("tiles consonants", `Consonants left: ${spelled(left) || "none"}`, tiles);
}

function cards(letters) {
  return picture("tiles cards", spelled(letters), [...letters].map((letter) => h("b", {}, letter)));
}

function categoryDie(category) {
  const die = picture("die category", `Category die: ${category}`, category);
  die.dataset.category = category.toLowerCase();
  return die;
}

function partnerDie(count) {
  const cell = (_, index) => h("i", PIPS[count - 1].includes(index) ? { class: "pip" } : {});
  return picture("die partner", `Partner die: ${count}`, Array.from({ length: 9 }, cell));
}
