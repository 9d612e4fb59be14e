import { byId, draw, fromTemplate, h, plural, setText } from "./dom.js";

const CONSONANTS = [..."bcdfghjklmnpqrstvwxyz"];
const GAMES = {
  axe: { title: "Axe-a-Word", board: axe, total: points },
  wars: { title: "Wordie Wars", board: wars, total: ({ cards }) => plural(cards.length, "card") },
  quiz: { title: "Quiz", board: quiz, total: points },
};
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
    h("header", {}, h("h2", {}, GAMES.axe.title)),
    h("p", {}, "Make words until the consonants run out. Each can be used only once."),
    cards("fjord"),
    h("header", { class: "second" }, h("h2", {}, GAMES.wars.title)),
    h("p", {}, "Answer word questions to win letter cards, then go out with five or more."),
    h("div", { class: "dice" }, categoryDie("Word Nerd"), partnerDie(5)),
    h("header", { class: "second" }, h("h2", {}, GAMES.quiz.title)),
    h("p", {}, "Everyone answers the same questions, and the best score wins."),
  ];
}

function game(table) {
  const { title, board } = GAMES[table.game];
  return [
    h(
      "header",
      {},
      h("p", { class: "owner" }, `${table.owner}’s table`),
      h("h2", {}, title),
      h("p", { class: "news" }, news(table)),
    ),
    ...(table.phase === "lobby" ? lobby : board)(table),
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

function axe({ phase, leg, left, initial, seats }) {
  const shared = typeof left === "string" && seats.every((each) => each.left == null);
  return [
    leg && phase === "playing" && h("p", { class: "progress" }, `Leg ${leg} of 2`),
    shared && consonants(left),
    initial && h("p", {}, "The next word starts with ", h("b", {}, initial.toUpperCase()), "."),
  ];
}

function wars(table) {
  const { phase, stage, question, out } = table;
  const { category_die: category, partner_die: pips, winning_word: won } = table;
  const playing = phase === "playing";
  const dice = playing && !out ? [category && categoryDie(category), pips && partnerDie(pips)] : [];
  return [
    playing && h("div", { class: "dice" }, dice, hourglass),
    question && questionCard(question),
    out && [h("p", {}, `${out.name} went out with`), cards(out.word)],
    won && [h("p", {}, "The winning word"), cards(won)],
    playing && STAGES[stage] && h("p", {}, `${STAGES[stage]}.`),
  ];
}

function quiz({ phase, question, number, of }) {
  const progress = number > 0 && h("p", { class: "progress" }, `Question ${number} of ${of}`);
  return [
    phase === "playing" && h("div", { class: "dice" }, progress, hourglass),
    question && questionCard(question),
  ];
}

function questionCard({ category, text }) {
  return h(
    "div",
    { class: "question", "data-category": (category ?? "").toLowerCase() },
    category && h("h3", {}, category),
    h("p", {}, text),
  );
}

function points({ score }) {
  return h("strong", {}, score);
}

function seat(player, table) {
  const { name, words = [], cards: hand, left, bot, away } = player;
  const { game, phase, roller, partner, winners, waiting_for: waiting } = table;
  const playing = phase === "playing";
  const tags = {
    winner: winners.includes(name),
    roller: playing && name === roller,
    partner: playing && name === partner,
    bot,
    away,
  };
  return h(
    "li",
    { "aria-current": playing && waiting.includes(name) },
    h(
      "div",
      { class: "who" },
      h("b", {}, name),
      Object.keys(tags).map((tag) => tags[tag] && h("span", { class: `tag ${tag}` }, tag)),
      phase !== "lobby" && h("span", { class: "score" }, GAMES[game].total(player)),
    ),
    words.length > 0 && h("p", { class: "words" }, words.join(" · ")),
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
