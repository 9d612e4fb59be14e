"""Older formats, turned into the next. They work on JSON, since the old types no longer exist."""

from typing import Any

Json = dict[str, Any]

_LINE_FIELDS = {
    "thought": "thinking_done_for",
    "folded": "deferred_news",
}
_CATEGORIES = ("Proofer", "Word Wright", "Thesaurus Rex", "Us vs. Them", "Word Nerd")
_FIGURES = {
    "axe": {
        "axe_played": "played",
        "axe_won": "won",
        "best_solitaire": "best_solitaire",
        "daily": "daily",
    },
    "wars": {"wars_played": "played", "wars_won": "won"},
}


def table_from_1(table: Json) -> Json:
    """In format 1 the setup held both games' options, and the state was called the game."""
    setup = table["setup"]
    game, rules = setup["game"], setup.pop("options", {})
    daily = {name: setup.pop(name) for name in ("puzzle", "practice") if name in setup}
    setup["options"] = {"rules": rules, **daily} if game == "axe" else {}
    table["state"] = table.pop("game", None)
    if game == "wars" and (state := table["state"]):
        state["heard"] = _met(state["cards"][: state.get("cards_read", 0)])
    for line in table["lines"]:
        for old, new in _LINE_FIELDS.items():
            if old in line:
                line[new] = line.pop(old)
        line["left_unanswered"] = bool(line.pop("owed_until", 0))
        if line.get("record_before") is not None:
            line["record_before"] = _figures(line["record_before"], game)
    return table


def phone_from_1(phone: Json) -> Json:
    """In format 1 one record held both games' figures."""
    record = phone.pop("record", {})
    phone["records"] = {game: found for game in _FIGURES if (found := _figures(record, game))}
    phone["questions_met"] = _met(record.get("cards_met", []))
    phone.pop("confirming", None)  # Only a checksum, so the player is asked once more.
    return phone


def call_from_1(call: Json) -> Json:
    """In format 1 a call's state had no name, and lay in its offer and its repair."""
    offer, repair = call.pop("offer", None), call.pop("repair", {})
    said_for = call.pop("said_key", "")
    call["prompt_id"] = offer["key"] if offer else repair.get("key", said_for)
    refused = [
        {"verb": label[1:-1]} if label.startswith("(") else {"verb": "play", "rest": label}
        for label in repair.get("refused", [])
    ]
    tries = {"heard": repair.get("tries", []), "misses": repair.get("misses", 0)}
    call["tries"] = tries | {"refused": refused}
    match offer, repair.get("played"):
        case {"commands": [command]}, _:
            on_silence = offer.get("silence_confirms", False)
            call["state"] = {"type": "confirming", "command": command, "on_silence": on_silence}
        case {"commands": found}, _:
            call["state"] = {"type": "choosing", "offered": found[:3], "runners_up": found[3:]}
        case _, str(word) if word:
            call["state"] = {"type": "just_played", "played": word}
    return call


def _met(cards: list[int]) -> Json:
    """Format 1 kept only the card, so each of its questions counts as met."""
    bits = sum(1 << card for card in set(cards))
    return dict.fromkeys(_CATEGORIES, f"{bits:x}") if cards else {}


def _figures(record: Json, game: str) -> Json:
    return {new: record[old] for old, new in _FIGURES[game].items() if old in record}
