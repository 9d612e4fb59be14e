import { byId, draw, h, plural, setText } from "./dom.js";

const ITEMS = [
  ["texts", "Texts", "segment"],
  ["minutes", "Calls", "minute"],
  ["listening", "Listening", "time"],
  ["speaking", "Speaking", "character"],
];

const money = new Intl.NumberFormat("en-US", { style: "currency", currency: "USD" }).format;

export function drawBill(bill) {
  const total = Object.values(bill).reduce((sum, item) => sum + item.dollars, 0);
  setText(byId("total"), money(total));
  draw(byId("items"), bill, () =>
    ITEMS.map(([key, label, unit]) =>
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
