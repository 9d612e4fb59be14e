// The browser has one voice and one microphone, and the phones take turns with them.

const Recognition = window.SpeechRecognition ?? window.webkitSpeechRecognition;
const MS_PER_WORD_AT_MOST = 700;

class Voice {
  available = Boolean(window.speechSynthesis);
  #muted = false;
  #queue = []; // The first is being spoken.

  get muted() {
    return this.#muted;
  }

  set muted(muted) {
    this.#muted = muted;
    if (muted) this.#drop(() => true);
  }

  get busy() {
    return this.#queue.length > 0;
  }

  speaksFor(owner) {
    return this.#queue.some((line) => line.owner === owner);
  }

  speak(owner, text) {
    if (!this.available || this.#muted) return;
    const idle = !this.busy;
    // A sentence at a time: some browsers cut a long utterance short.
    for (const sentence of text.split(/(?<=[.!?])\s+/)) this.#queue.push({ owner, sentence });
    if (idle) this.#next();
  }

  hush(owner) {
    this.#drop((line) => line.owner === owner);
  }

  #drop(unwanted) {
    const [current] = this.#queue;
    this.#queue = this.#queue.filter((line) => !unwanted(line));
    if (current === this.#queue[0]) return;
    speechSynthesis.cancel();
    this.#next();
  }

  #next() {
    const [line] = this.#queue;
    if (!line) return microphone.resume();
    microphone.pause(); // Or the game would hear itself.
    const done = () => {
      if (this.#queue[0] !== line) return;
      this.#queue.shift();
      this.#next();
    };
    const utterance = new SpeechSynthesisUtterance(line.sentence);
    Object.assign(utterance, { lang: "en-US", onend: done, onerror: done });
    // A browser with no voices installed may never report the end.
    setTimeout(done, 2000 + line.sentence.split(" ").length * MS_PER_WORD_AT_MOST);
    speechSynthesis.speak(utterance);
  }
}

class Microphone {
  available = Boolean(Recognition);
  owner = null; // Has hearing(words), heard(words, confidence) and deafened(reason).
  #recognition = null;

  give(owner) {
    this.pause();
    this.owner = owner;
    this.resume();
  }

  pause() {
    const recognition = this.#recognition;
    this.#recognition = null;
    recognition?.abort();
  }

  resume() {
    if (!this.owner || this.#recognition || voice.busy) return;
    const { owner } = this;
    const recognition = (this.#recognition = new Recognition());
    const whileCurrent = (handle) => (event) => this.#recognition === recognition && handle(event);
    Object.assign(recognition, {
      lang: "en-US",
      interimResults: true,
      onresult: whileCurrent(({ results }) => {
        const words = Array.from(results, ([best]) => best.transcript).join("").trim();
        const last = results[results.length - 1];
        if (!last.isFinal) owner.hearing(words);
        else if (words) owner.heard(words, last[0].confidence || null);
      }),
      onerror: whileCurrent(({ error }) => {
        if (error === "no-speech") return;
        this.give(null);
        owner.deafened(error);
      }),
      onend: whileCurrent(() => {
        this.#recognition = null;
        this.resume();
      }),
    });
    recognition.start();
  }
}

export const voice = new Voice();
export const microphone = new Microphone();
