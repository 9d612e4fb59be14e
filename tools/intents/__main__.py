"""Fit the sentence classifier, or measure it on examples that were left out of a fit.

python -m tools.intents fit
"""

import argparse
from collections import Counter
from random import Random

from harness import intent_examples as examples
from tools.intents import fitting
from wordline.language import encoder
from wordline.language.intents import NONE, SLOTS, WEIGHTS, likeliest

FOLDS = 5
THRESHOLDS = (0.0, 0.35, 0.6, 0.8)


def main() -> None:
    parser = argparse.ArgumentParser(prog="python -m tools.intents", description=__doc__)
    parser.add_argument("action", choices=["fit", "measure"])
    parser.add_argument("--folds", type=int, choices=range(1, FOLDS + 1), default=FOLDS)
    arguments = parser.parse_args()
    sentences = examples.read()
    if arguments.action == "fit":
        fitting.save(fitting.fit(sentences, encoder.load()), WEIGHTS)
        print(f"Fitted {sum(map(len, sentences.values()))} examples into {WEIGHTS}")
    else:
        cross_validate(sentences, arguments.folds)


def cross_validate(sentences: dict[str, list[str]], folds: int) -> None:
    """Every intent competes, which is harder than any moment in a game."""
    random = Random(1)
    guesses, picks = [], []
    for fold in range(folds):
        rest = {
            intent: [line for place, line in enumerate(lines) if place % FOLDS != fold]
            for intent, lines in sentences.items()
        }
        model = fitting.fit(rest, encoder.load())
        for intent, lines in sentences.items():
            for line in lines[fold::FOLDS]:
                (tagged,) = examples.variants(line, 1, random)
                text = " ".join(word for word, _ in tagged)
                guesses.append((intent, *likeliest(model.chances(text, encoder.load()), sentences)))
                for slot in SLOTS:
                    if intent != NONE and line.count(f"{{{slot}}}") == 1:
                        filling = " ".join(word for word, filled in tagged if filled == slot)
                        picks.append(model.pick(text, slot) == filling)

    requests = sum(intent != NONE for intent, _, _ in guesses)
    print("Chance  Understood  Mistaken  False alarms on none")
    for least in THRESHOLDS:
        acted = [(want, got) for want, got, chance in guesses if got != NONE and chance >= least]
        right = sum(want == got for want, got in acted)
        alarms = sum(want == NONE for want, _ in acted)
        mistaken = len(acted) - right - alarms
        shares = (right / requests, mistaken / requests, alarms / (len(guesses) - requests))
        print(f"{least:6.2f}", *(f"{share:10.1%}" for share in shares))
    print(f"Slots picked exactly: {sum(picks) / len(picks):.1%}")
    confusions = Counter((want, got) for want, got, _ in guesses if want != got)
    for (want, got), count in confusions.most_common(15):
        print(f"{count:4} {want} taken for {got}")


if __name__ == "__main__":
    main()
