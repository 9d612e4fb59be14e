"""The few hundred allowed words that are worth scoring carefully."""

from collections.abc import Callable, Sequence

import numpy as np

from wordline.hearing.costs import Costs
from wordline.hearing.utterance import Utterance
from wordline.hearing.vocabulary import Vocabulary

SOUND_STEP = 1.1  # the rough cost of one step of distance
LETTER_STEP = 1.4
DOUBT = 12.0  # the most that an earlier try can count against a word
ENOUGH, FAR_ENOUGH = 40, 4000  # once this many are found, look no further down than this


def shortlist(
    tries: Sequence[Utterance], vocabulary: Vocabulary, allows: Callable[[str], bool], size: int
) -> tuple[list[int], float]:
    """The most promising allowed rows, and about what share of the likely words is allowed."""
    (*earlier, latest), exact = _rough_costs(tries, vocabulary)
    rough = vocabulary.priors + latest
    if earlier:
        together = sum(np.minimum(costs, DOUBT) for costs in earlier) + np.minimum(
            latest, 2 * DOUBT
        )
        together += vocabulary.priors
        rough = np.minimum(together - together.min(), rough - rough.min() + 3)

    rough += 1 - rough.min()
    rough[exact] = 0  # however rare it is
    # Whole numbers this small are sorted in one pass.
    order = np.argsort(np.minimum(4 * rough, 255).astype(np.uint8), kind="stable")
    rows, seen = list[int](), 0
    while seen < len(order) and len(rows) < (size if seen < FAR_ENOUGH else ENOUGH):
        batch = order[seen : seen + size].tolist()
        rows += [row for row in batch if allows(vocabulary.words[row])]
        seen += len(batch)
    weights = np.exp(-vocabulary.priors)
    return rows[:size], float(weights[rows].sum() / weights[order[:seen]].sum())


def _rough_costs(
    tries: Sequence[Utterance], vocabulary: Vocabulary
) -> tuple[list[Costs], list[int]]:
    """Each try's rough cost for each row, and the rows that match some try exactly."""
    sounds = {stretch for one in tries for stretch in one.stretches}
    spellings = {one.letters or one.spelling.letters for one in tries if one.may_be_spelled}
    by_sound = {sound: vocabulary.by_sound.distances(sound) for sound in sounds}
    by_letters = {letters: vocabulary.by_letters.distances(letters) for letters in spellings}

    def rough(one: Utterance) -> Costs:
        ways = [SOUND_STEP * by_sound[stretch] for stretch in one.stretches]
        if one.may_be_spelled:
            spelled = LETTER_STEP * by_letters[one.letters or one.spelling.letters]
            both = [spelled + way / 2 for way in ways] or [spelled]
            ways = both if one.letters else [*ways, *both, spelled]
        if not ways:
            return np.zeros_like(vocabulary.priors)
        return np.asarray(np.minimum.reduce([way - way.min() for way in ways]))

    searches = [*by_sound.values(), *by_letters.values()]
    exact = [int(row) for distances in searches for row in np.flatnonzero(distances == 0)]
    return [rough(one) for one in tries], exact
