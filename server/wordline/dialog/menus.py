"""What each number means outside a game. The same numbers work by text, voice and key."""

from wordline.dialog.commands import WORDINGS, Command, Verb
from wordline.dialog.context import InputContext
from wordline.engine.table import Asked

_MENUS = {
    name: {key: Command(*wording.split(" ", 1)) for key, wording in menu.items()}
    for name, menu in WORDINGS["menus"].items()
}


def now(context: InputContext) -> dict[str, Command]:
    table, asked = context.table, context.line.asked
    if asked is Asked.TABLE:
        numbers = [str(place.number) for place in context.phone.places]
        return {number: Command(Verb.SWITCH, number) for number in numbers}
    if table and table.phase == "over" and context.line.left_unanswered and not context.call:
        return {}  # A number now is most likely a late answer to the last question.
    if table is None or table.phase == "over" or asked is Asked.GAME:
        return _MENUS["games"]
    if table.phase == "lobby":
        return _MENUS[{Asked.WHO: "company", Asked.NAMES: "names", None: "lobby"}[asked]]
    return {}
