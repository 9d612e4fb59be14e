"""Join and resume codes: hard to guess, and only a few guesses allowed."""

from wordline.dialog.records import UnreadableError
from wordline.dialog.scene import Scene
from wordline.games.core import Refusal, refuse
from wordline.table.model import Table
from wordline.table.phone import WITHHELD, Code, Guesses

JOIN_DIGITS = 4
RESUME_DIGITS = 6
GUESSES_ALLOWED = 5
LOCK_SECONDS = 60 * 60
_CROWDED = 0.01  # The share of codes in use beyond which they get a digit longer.


def fresh(scene: Scene, digits: int) -> str:
    in_use = scene.records.codes_in_use()
    while in_use > _CROWDED * 9 * 10 ** (digits - 1):
        digits += 1
    while True:
        code = str(scene.house.dice.randrange(10 ** (digits - 1), 10**digits))
        if scene.records.get(Code, code) is None:
            return code


def table_for(scene: Scene, digits: str) -> Table | Refusal:
    """The table behind a join code. A wrong code counts against the phone."""
    guesses = _guesses(scene)
    if guesses.wrong >= GUESSES_ALLOWED:
        return refuse("locked_out")
    code = scene.records.get(Code, digits)
    try:
        table = scene.records.get(Table, code.table) if code and code.table else None
    except UnreadableError:
        table = None
    if table:
        return table
    wrong = Guesses(guesses.id, guesses.wrong + 1, scene.now + LOCK_SECONDS)
    scene.records.put(wrong, seconds=LOCK_SECONDS)
    return refuse("wrong_code", code=digits[:10], locked=wrong.wrong >= GUESSES_ALLOWED)


def phone_for(scene: Scene, digits: str) -> str | None:
    """The phone behind a resume code. Anything else is for `table_for` to judge and count."""
    code = scene.records.get(Code, digits)
    return code.phone if code and _guesses(scene).wrong < GUESSES_ALLOWED else None


def _guesses(scene: Scene) -> Guesses:
    id = WITHHELD if scene.phone.withheld else scene.id
    guesses = scene.records.get(Guesses, id)
    return guesses if guesses and scene.now < guesses.until else Guesses(id, 0, 0)
