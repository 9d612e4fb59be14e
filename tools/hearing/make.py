"""Make recogniser transcripts: Piper voices, through a telephone channel, into whisper-base.

    pip install torch transformers piper-tts scipy click
    python -m tools.hearing make WORD_LIST FOLDER

Rows are added to FOLDER/heard.jsonl and FOLDER/three-tries.jsonl until the words run out, so the
run can be stopped at any time. The libraries are large, and no dependency of Wordline.
"""

import json
import random
from collections.abc import Iterator
from pathlib import Path
from typing import Any

import click
import numpy as np
import onnxruntime
import torch
from huggingface_hub import hf_hub_download
from piper import PiperConfig, PiperVoice
from scipy import signal
from transformers import WhisperForConditionalGeneration, WhisperProcessor

Row = dict[str, Any]

VOICES = ("en_US-ljspeech-medium", "en_US-john-medium", "en_GB-cori-high")
NATO = """Alpha Bravo Charlie Delta Echo Foxtrot Golf Hotel India Juliet Kilo Lima Mike November
    Oscar Papa Quebec Romeo Sierra Tango Uniform Victor Whiskey X-ray Yankee Zulu"""
AS_IN = """apple boy cat dog elephant Frank George house ice John king lion Mary Nancy orange Peter
    queen Robert Sam Tom umbrella Victor William x-ray yellow zebra"""
CARRIERS = {
    "i_play": "I play {}.",
    "my_word_is": "My word is {}.",
    "how_about": "How about {}?",
    "um": "Um, {}.",
}
COMMANDS = {
    "Resume.": "resume",
    "Repeat.": "repeat",
    "Say that again.": "repeat",
    "What's the score?": "score",
    "Give me a hint.": "hint",
    "What letters are left?": "letters_left",
    "Goodbye.": "goodbye",
    "Pause.": "pause",
    "Pass.": "pass",
    "I pass.": "pass",
    "Yes.": "yes",
    "No.": "no",
    "Challenge.": "challenge",
    "Undo.": "undo",
    "Help.": "help",
}
MENU = {
    "Axe-a-Word.": "axe_a_word",
    "Wordie Wars.": "wordie_wars",
    "Proofer.": "proofer",
    "Word Wright.": "word_wright",
    "Thesaurus Rex.": "thesaurus_rex",
    "Us versus Them.": "us_versus_them",
    "Word Nerd.": "word_nerd",
}


def load_voice(name: str) -> PiperVoice:
    path = f"en/{name.replace('-', '/')}/{name}.onnx"
    config = Path(hf_hub_download("rhasspy/piper-voices", f"{path}.json")).read_text()
    options = onnxruntime.SessionOptions()
    options.intra_op_num_threads = 1
    session = onnxruntime.InferenceSession(hf_hub_download("rhasspy/piper-voices", path), options)
    return PiperVoice(session=session, config=PiperConfig.from_dict(json.loads(config)))


class Line:
    """A caller's voice, the road, the telephone network and a recogniser."""

    def __init__(self, seed: int) -> None:
        torch.set_num_threads(1)
        self.random = np.random.default_rng(seed)
        self.voices = {name: load_voice(name) for name in VOICES}
        self.processor = WhisperProcessor.from_pretrained("openai/whisper-base")
        self.model = WhisperForConditionalGeneration.from_pretrained(
            "openai/whisper-base", dtype=torch.bfloat16
        )

    def carry(self, text: str, voice: str, noise: str) -> np.ndarray:
        chunks = list(self.voices[voice].synthesize(text))
        audio = np.concatenate([chunk.audio_float_array for chunk in chunks])
        audio = signal.resample_poly(audio, 8000, chunks[0].sample_rate)
        power = np.mean(audio**2)
        audio = np.pad(audio, 2400)
        if noise != "none":
            spectrum = np.fft.rfft(self.random.normal(size=len(audio)))
            pitch = np.maximum(np.fft.rfftfreq(len(audio), 1 / 8000), 50)
            road = np.fft.irfft(spectrum / pitch ** (1 if noise == "brown" else 0.5), len(audio))
            decibels = self.random.uniform(10, 15)
            audio += road * np.sqrt(power / np.mean(road**2) / 10 ** (decibels / 10))
        band = signal.butter(4, (300, 3400), "bandpass", fs=8000, output="sos")
        audio = np.clip(signal.sosfilt(band, audio), -1, 1)
        mu_law = np.round(np.sign(audio) * np.log1p(255 * abs(audio)) / np.log(256) * 127) / 127
        return signal.resample_poly(np.sign(mu_law) * (256 ** abs(mu_law) - 1) / 255, 2, 1)

    def transcribe(self, clips: list[np.ndarray]) -> list[str]:
        features = self.processor(clips, sampling_rate=16000, return_tensors="pt").input_features
        with torch.inference_mode():
            tokens = self.model.generate(features.bfloat16(), language="en", max_new_tokens=44)
        return [t.strip() for t in self.processor.batch_decode(tokens, skip_special_tokens=True)]


def script(words: Iterator[str], dice: random.Random) -> Iterator[Row]:
    """One batch of things to say, in about the proportions of the first transcripts."""

    def row(kind: str, style: str, said: str, want: str) -> Row:
        return {"kind": kind, "style": style, "said": said, "want": want}

    def letters(word: str, names: str = "", form: str = "{letter}") -> str:
        name = dict(zip("abcdefghijklmnopqrstuvwxyz", names.split(), strict=False))
        return ", ".join(form.format(letter=c.upper(), name=name.get(c)) for c in word) + "."

    for _ in range(2):
        word = next(words)
        spelled = f"{word.title()}, spelled {letters(word)}"
        yield {"want": word, "said": [f"Play {word}.", spelled, letters(word, NATO, "{name}")]}
    for _ in range(4):
        yield row("word", "plain", f"{(word := next(words)).title()}.", word)
    for style in dice.sample(sorted(CARRIERS), 2):
        yield row("carrier", style, CARRIERS[style].format(word := next(words)), word)
    for _ in range(2):
        yield row("spelled", "letters", letters(word := next(words)), word)
    word = next(words)
    yield dice.choice(
        [
            row("spelled", "word_spelled", f"{word.title()}, spelled {letters(word)}", word),
            row("spelled", "as_in_all", letters(word, AS_IN, "{letter} as in {name}"), word),
        ]
    )
    yield row("nato", "nato", letters(word := next(words), NATO, "{name}"), word)
    for said in dice.sample(sorted(COMMANDS), 2):
        yield row("command", "command", said, COMMANDS[said])
    for said in dice.sample(sorted(MENU), 2):
        yield row("menu", "menu", said, MENU[said])


@click.command()
@click.argument("word_list", type=click.Path(exists=True, dir_okay=False, path_type=Path))
@click.argument("folder", type=click.Path(exists=True, file_okay=False, path_type=Path))
@click.option("--seed", default=1)
def main(word_list: Path, folder: Path, seed: int) -> None:
    """Speak the words in WORD_LIST, one a line, and add the transcripts to files in FOLDER."""
    dice, line = random.Random(seed), Line(seed)
    listed = word_list.read_text().split()
    words = iter(dice.sample(listed, len(listed)))
    for _ in range(len(listed) // 12):  # a batch takes twelve words
        rows, clips = list(script(words, dice)), []
        for row in rows:
            row["voice"] = dice.choice(VOICES)
            row["noise"] = dice.choice(["none", "none", "pink", "brown"])
            tries = [row["said"]] if "kind" in row else row["said"]
            clips += [line.carry(said, row["voice"], row["noise"]) for said in tries]
        heard = iter(line.transcribe(clips))
        for row in rows:
            row["heard"] = next(heard) if "kind" in row else [next(heard) for _ in row["said"]]
            with (folder / ("heard.jsonl" if "kind" in row else "three-tries.jsonl")).open(
                "a"
            ) as f:
                print(json.dumps(row), file=f)
