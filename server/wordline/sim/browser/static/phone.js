import { dialable, draw, fromTemplate, h, plural, setText } from "./dom.js";
import { microphone, voice } from "./speech.js";

const KEYS = ["1", "2ABC", "3DEF", "4GHI", "5JKL", "6MNO", "7PQRS", "8TUV", "9WXYZ", "*", "0", "#"];
const FIRST_TEXTS = ["NEW AXE SOLO", "NEW AXE BOT", "NEW AXE", "NEW WARS BOT", "NEW QUIZ SOLO", "DAILY"];
const SPEAKERS = { sent: "You", said: "You", keyed: "Keys", received: "Wordline", prompt: "Wordline" };
const ANSWER_GAP_MS = 2500; // A pause this long in typing or talking lets the call move on.

function suggestions(table, lobby) {
  if (table.phase === "lobby") {
    return table.host && table.host !== table.phone ? ["RULES", "LEAVE"] : ["GO", "ADD BOT", "RULES"];
  }
  if (table.phase === "playing") {
    if (table.game === "axe") return ["HINT", "PASS", "OOPS", "RULES"];
    return ["REPEAT", "PASS", "SCORE", "RULES"];
  }
  return [lobby && `JOIN ${lobby.code}`, table.game && "AGAIN", ...FIRST_TEXTS].filter(Boolean);
}

function bubble({ kind, text, segments, speaker: number }, names) {
  const speaker = SPEAKERS[kind];
  const footnote = kind === "stock" ? "From Twilio" : segments > 0 && plural(segments, "segment");
  return h(
    "div",
    { class: `entry ${kind}` },
    speaker && h("span", { class: "unseen" }, `${speaker}: `),
    number && h("small", {}, names.get(number) ?? dialable(number)),
    h("p", {}, text),
    footnote && h("small", {}, footnote),
  );
}

function conferenceStatus({ others, star_leaves: starLeaves }, names) {
  const company = others.map((number) => names.get(number)).join(", ");
  const status = company ? `Talking with ${company}` : "Nobody else is here";
  return starLeaves ? `${status}. Star leaves` : status;
}

export class Phone {
  element = fromTemplate("phone");
  #input = this.#part("input");
  name;
  #send;
  #complain;
  #call = null;
  #table = {};
  #pending = 0; // Actions that the server has yet to answer.
  #seen = 0;
  #restored = false;
  #answeredAt = -Infinity;
  #partial = "";

  constructor(position, { send, remove, complain }) {
    this.name = `Phone ${position}`;
    this.#send = send;
    this.#complain = complain;
    this.element.setAttribute("aria-label", this.name);
    this.#part("h2").textContent = this.name;
    this.#part(".badge").textContent = position;
    this.#part(".thread").setAttribute("aria-label", `${this.name}'s conversation`);
    this.#part(".keypad").append(...KEYS.map((key) => this.#key(key[0], key.slice(1))));

    this.#input.addEventListener("input", () => (this.#answeredAt = performance.now()));
    this.#part("form").addEventListener("submit", (event) => {
      event.preventDefault();
      this.#submit();
    });
    this.#onTap(this.#part(".dial"), () => this.#act({ type: this.#call ? "hang-up" : "dial" }));
    this.#onTap(this.#part(".answer"), () => this.#act({ type: "answer" }));
    this.#onTap(this.#part(".decline"), () => this.#act({ type: "decline" }));
    this.#onTap(this.#part(".remove"), async () => {
      // Or the others would wait for a player who is gone.
      const seated = ["lobby", "playing"].includes(this.#table.phase);
      if (seated) await this.#act({ type: "text", body: "LEAVE" });
      remove();
    });
    this.#part(".mic").addEventListener("click", () => {
      microphone.give(microphone.owner === this ? null : this);
    });
    new ResizeObserver(() => this.#scrollToEnd()).observe(this.#part(".thread"));
  }

  get progress() {
    return {
      seen: this.#seen,
      prompting: voice.speaksFor(this),
      answering: performance.now() - this.#answeredAt < ANSWER_GAP_MS,
    };
  }

  focus() {
    this.#input.focus();
  }

  discard() {
    voice.hush(this);
    if (microphone.owner === this) microphone.give(null);
    this.element.remove();
  }

  update({ number, entries, ringing, call, table }, { line, lobby, names }) {
    this.#table = table;
    setText(this.#part(".number"), dialable(number));
    setText(this.#part(".line"), dialable(line));
    this.element.classList.toggle("ringing", ringing);
    this.#append(entries, names);
    this.#showCall(call, names);
    draw(this.#part(".chips"), suggestions(table, lobby), (texts) => texts.map((t) => this.#chip(t)));
  }

  hearing(words) {
    this.#partial = words;
    this.#answeredAt = performance.now();
  }

  heard(words, confidence) {
    this.#act({ type: "say", words, confidence });
  }

  deafened(reason) {
    this.#complain(`Speech recognition stopped (${reason}). You can type your answers instead.`);
    this.focus();
  }

  #part(selector) {
    return this.element.querySelector(selector);
  }

  // A tap while the last is unanswered is impatience, not a second wish.
  #onTap(button, handle) {
    button.addEventListener("click", () => this.#pending || handle());
  }

  async #act(action) {
    voice.hush(this);
    this.#answeredAt = -Infinity;
    this.#pending += 1;
    const taken = await this.#send(action);
    this.#pending -= 1;
    return taken;
  }

  async #submit() {
    const words = this.#input.value.trim();
    this.#input.value = "";
    if (!words || (await this.#act(this.#typed(words)))) return;
    this.#input.value = `${words} ${this.#input.value}`.trim();
  }

  #typed(words) {
    if (!this.#call) return { type: "text", body: words };
    return /^[\d*#]$/.test(words) ? { type: "press", key: words } : { type: "say", words };
  }

  #chip(body) {
    const chip = h("button", { type: "button" }, body);
    this.#onTap(chip, () => {
      this.#act({ type: "text", body });
      // The chip is about to go. On a touch screen, though, focus would raise the keyboard.
      if (!matchMedia("(pointer: coarse)").matches) this.focus();
    });
    return chip;
  }

  #key(key, letters) {
    const label = { "*": "Star", "#": "Pound" }[key] ?? key;
    const button = h("button", { type: "button", "aria-label": label }, key, h("small", {}, letters));
    button.addEventListener("click", () => this.#act({ type: "press", key }));
    return button;
  }

  #append(entries, names) {
    this.#seen += entries.length;
    this.#part(".thread").append(...entries.map((entry) => bubble(entry, names)));
    if (entries.length) this.#scrollToEnd();
    // What came before a reload is shown again, but not spoken again.
    for (const { kind, text } of this.#restored ? entries : []) {
      if (kind === "prompt") voice.speak(this, text);
    }
    this.#restored = true;
  }

  #scrollToEnd() {
    const thread = this.#part(".thread");
    thread.scrollTop = thread.scrollHeight;
  }

  #showCall(call, names) {
    this.#call = call;
    if (!call && microphone.owner === this) microphone.give(null);
    this.element.classList.toggle("calling", Boolean(call));
    this.element.classList.toggle("listening", Boolean(call?.listening) && !voice.speaksFor(this));
    this.#part(".dial").title = this.#part(".dial").ariaLabel = call ? "Hang up" : "Call";
    this.#input.placeholder = this.#input.ariaLabel = call ? "Type to talk" : "Text Wordline";
    this.#part(".mic").hidden = !(call && microphone.available);
    this.#part(".mic").ariaPressed = microphone.owner === this;
    if (!this.progress.answering) this.#partial = "";
    setText(this.#part(".status"), call ? this.#status(call, names) : "");
  }

  #status({ keys, listening, conference }, names) {
    if (keys) return keys;
    if (this.#partial) return `${this.#partial}…`;
    if (voice.speaksFor(this)) return "Speaking";
    if (conference) return conferenceStatus(conference, names);
    return listening ? "Listening" : "Waiting. Speak up at any time";
  }
}
