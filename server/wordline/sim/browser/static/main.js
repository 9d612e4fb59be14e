import { drawBill } from "./bill.js";
import { byId, setText } from "./dom.js";
import { Phone } from "./phone.js";
import { voice } from "./speech.js";
import { drawTable } from "./table.js";

const POLL_MS = 300;
const OFFLINE = "The demo isn't answering. Is it still running in your terminal?";

const phones = [];
let run = null;
let watched = 0; // The phone whose table is shown.
let queue = Promise.resolve();

const complain = (message) => setText(byId("trouble"), message);

async function post(path, body) {
  const response = await fetch(`/api/${path}`, {
    method: "POST",
    headers: { "Content-Type": "application/json" },
    body: JSON.stringify(body),
  }).catch(() => Promise.reject(new Error(OFFLINE)));
  const answer = await response.json();
  if (!response.ok) throw new Error(answer.error);
  return answer;
}

// One request at a time, so that keys arrive in order and no entry is drawn twice.
function enqueue(task) {
  queue = queue.then(task).catch((error) => complain(error.message));
  return queue;
}

function act(path, action) {
  return enqueue(async () => {
    complain("");
    await post(path, action);
    await refresh();
  });
}

function addPhone(index) {
  const send = (action) => act(`phones/${index}`, action);
  const phone = new Phone(index + 1, { send, complain });
  phone.element.addEventListener("focusin", () => (watched = index));
  byId("phones").append(phone.element);
  return phone;
}

async function refresh() {
  const state = await post("poll", phones.map((phone) => phone.progress));
  if (state.run !== (run ??= state.run)) return location.reload();
  if (byId("trouble").textContent === OFFLINE) complain("");

  const tables = state.phones.map((phone) => phone.table).filter((table) => table.game);
  const lobby = tables.find((table) => table.phase === "lobby" && table.code);
  state.phones.forEach((phone, index) => {
    (phones[index] ??= addPhone(index)).update(phone, state.number, lobby);
  });
  const own = state.phones[watched].table;
  drawTable(own.game ? own : tables[0]);
  drawBill(state.bill);
  byId("add").disabled = state.full;
}

async function poll() {
  await enqueue(refresh);
  setTimeout(poll, POLL_MS);
}

byId("add").addEventListener("click", async () => {
  await act("phones", {});
  phones.at(-1)?.focus();
});

byId("sound").hidden = !voice.available;
byId("sound").addEventListener("click", ({ currentTarget }) => {
  voice.muted = !voice.muted;
  currentTarget.setAttribute("aria-pressed", !voice.muted);
});

poll();
