import { byId, draw, h, plural, setText } from "./dom.js";

const ITEMS = [
  ["texts", "Texts", "segment"],
  ["minutes", "Calls", "minute"],
  ["ringing", "Calls back", "minute"],
  ["conference", "Conferences", "minute"],
  ["listening", "Listening", "time"],
  ["speaking", "Speaking", "character"],
];
const RARE = ["ringing", "conference"]; // Shown once there are any.

const money = new Intl.NumberFormat("en-US", { style: "currency", currency: "USD" }).format;

export function drawBill(bill) {
  const total = Object.values(bill).reduce((sum, item) => sum + item.dollars, 0);
  setText(byId("total"), money(total));
  draw(byId("items"), bill, () =>
    ITEMS.filter(([key]) => bill[key].count || !RARE.includes(key)).map(([key, label, unit]) =>
      h(
        "tr",
        {},
        h("th", { scope: "row" }, label),
        h("td", {}, plural(bill[key].count, unit)),
        h("td", {}, money(bill[key].dollars)),
      ),
    ),
  );
}
