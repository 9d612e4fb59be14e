import { drawBill } from "./bill.js";
import { byId, setText } from "./dom.js";
import { Phone } from "./phone.js";
import { voice } from "./speech.js";
import { drawTable } from "./table.js";
import { ignoreDoubleTaps } from "./taps.js";

const POLL_MS = 300;
const OFFLINE = "The demo isn't answering. Is it still running in your terminal?";

const phones = new Map(); // By the server's index.
let run = null;
let watched = 0; // The index of the phone that was last used.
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

// Resolves to whether the server took it.
async function act(path, action = {}) {
  let taken = false;
  await enqueue(async () => {
    complain("");
    await post(path, action);
    taken = true;
    await refresh();
  });
  return taken;
}

function addPhone(index) {
  const phone = new Phone(index + 1, {
    send: (action) => act(`phones/${index}`, action),
    remove: async () => (await act(`phones/${index}/remove`)) && byId("add").focus(),
    complain,
  });
  for (const use of ["focusin", "pointerdown"]) {
    phone.element.addEventListener(use, () => (watched = index));
  }
  byId("phones").append(phone.element);
  phones.set(index, phone);
}

function matchPhones(indexes) {
  for (const index of indexes) if (!phones.has(index)) addPhone(index);
  for (const [index, phone] of phones) {
    if (indexes.includes(index)) continue;
    phone.discard();
    phones.delete(index);
  }
}

async function refresh() {
  const length = Math.max(-1, ...phones.keys()) + 1;
  const progress = Array.from({ length }, (_, index) => phones.get(index)?.progress ?? {});
  const state = await post("poll", progress);
  if (state.run !== (run ??= state.run)) return location.reload();
  if (byId("trouble").textContent === OFFLINE) complain("");
  matchPhones(state.phones.map(({ index }) => index));

  const seated = state.phones.filter(({ table }) => table.game);
  const lobby = seated.find(({ table }) => table.phase === "lobby" && table.code)?.table;
  const names = new Map(state.phones.map(({ number, index }) => [number, phones.get(index).name]));
  for (const phone of state.phones) {
    phones.get(phone.index).update(phone, { line: state.number, lobby, names });
  }
  const shown = seated.find(({ index }) => index === watched) ?? seated[0];
  drawTable(shown && { ...shown.table, owner: names.get(shown.number) });
  drawBill(state.bill);
  byId("add").disabled = state.full;
}

async function poll() {
  await enqueue(refresh);
  setTimeout(poll, POLL_MS);
}

byId("add").addEventListener("click", async () => {
  if (await act("phones")) [...phones.values()].at(-1).focus();
});

byId("sound").hidden = !voice.available;
byId("sound").addEventListener("click", ({ currentTarget }) => {
  voice.muted = !voice.muted;
  currentTarget.setAttribute("aria-pressed", !voice.muted);
});

ignoreDoubleTaps();
poll();
