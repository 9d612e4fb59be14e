"""One incoming text, from its body to the texts that answer it."""

import zlib

from wordline.dialog import actions, carrier, commands, texts
from wordline.dialog.actions import looking, moving
from wordline.dialog.carrier import Keyword
from wordline.dialog.commands import Command, Verb
from wordline.dialog.prompts import say
from wordline.dialog.records import Records, UnreadableError
from wordline.dialog.scene import Scene
from wordline.table import seating
from wordline.table.phone import LastText, Phone

DOUBLE_SECONDS = 5
CONFIRM_SECONDS = 10 * 60
_LATE_REPORT_SECONDS = 2 * 60
_NEED_NO_RECAP = (Verb.BACK, Verb.REPEAT, Verb.NEW, Verb.JOIN, Verb.DAILY, Verb.LEAVE, Verb.FORGET)


def receive(scene: Scene, body: str, opt_out_type: str = "") -> None:
    if carrier.needs_no_answer(body):
        return
    keyword, phone = carrier.keyword(body, opt_out_type), scene.phone
    if keyword is Keyword.OPT_OUT:
        scene.update_phone(opted_out=True)
        _stop_texting(scene)
        return
    checksum = zlib.crc32(body.encode(errors="replace"))
    if (phone.opted_out and keyword is not Keyword.OPT_IN) or _is_double(scene, checksum):
        return
    if keyword is Keyword.HELP and opt_out_type:
        return  # Twilio has answered it.

    moved = scene.arrive(None)
    confirming = ""
    if phone.opted_out:
        scene.come_back()
        scene.update_phone(opted_out=False, opted_in_at=scene.now)
        actions.act(scene, Command(Verb.REPEAT))
    elif keyword:
        scene.come_back()
        _keyword(scene, keyword, body)
    else:
        confirming = _command(scene, body, resuming=moved)
    scene.close()
    if not scene.forgotten:
        last = LastText(checksum, scene.now, scene.table.revision if scene.table else 0)
        scene.update_phone(last_text=last, confirming=confirming, landline=False)


def apologise(records: Records, now: float, number: str, body: str) -> None:
    """Answer a text that `receive` failed on. Only FORGET ME gets past an unreadable record."""
    key = "general.fault"
    try:
        records.get(Phone, number)
    except UnreadableError:
        key = "general.unreadable_phone"
        if commands.parse(body).verb is Verb.FORGET:
            records.drop(Phone(number))
            key = "general.forgotten"
    if carrier.keyword(body) is not Keyword.OPT_OUT:
        records.send(number, texts.compose(now, [say(key)]))


def undeliverable(scene: Scene, *, landline: bool) -> None:
    """Twilio reports that the phone has opted out, or can't take texts at all."""
    if landline:
        scene.update_phone(landline=True)
    elif scene.now - scene.phone.opted_in_at > _LATE_REPORT_SECONDS:
        scene.update_phone(opted_out=True)
    else:
        return  # The report is of a text sent before its START.
    _stop_texting(scene)


def _stop_texting(scene: Scene) -> None:
    line = scene.line
    if scene.table and (line.dropped or not line.voice):
        scene.apply(seating.go_away(scene.table, line))
    scene.close(answer=False)


def _is_double(scene: Scene, checksum: int) -> bool:
    """Whether the carrier has delivered the last text again, under a new id."""
    last = scene.phone.last_text
    return (
        last is not None
        and last.checksum == checksum
        and scene.now - last.at <= DOUBLE_SECONDS
        and last.table_revision == (scene.table.revision if scene.table else 0)
        and scene.records.has_unsent(scene.id)
    )


def _keyword(scene: Scene, keyword: Keyword, body: str) -> None:
    if keyword is Keyword.HELP or scene.table is None:
        looking.menu(scene, Command(Verb.MENU))
    if moving.could_be_move(scene, body):
        scene.reply("general.reserved", word=commands.one_word(body))


def _command(scene: Scene, body: str, *, resuming: bool) -> str:
    """Carry out a command. Returns its fingerprint if it must be sent again to count."""
    command = commands.parse(body, scene.names)
    if command.verb is not Verb.PAUSE:
        resuming |= scene.come_back()
    if moving.gives_way(scene, command, body):
        command = Command(Verb.WORDS, body)
    command = actions.in_context(scene, command)
    if resuming and scene.table and command.verb not in _NEED_NO_RECAP:
        looking.recap(scene, command)

    word = moving.also_a_word(scene, command, body)
    if actions.needs_second_thought(scene, command, playable=bool(word)):
        request = f"{command.verb}:{zlib.crc32(' '.join(commands.tokens(command.rest)).encode())}"
        if not _was_questioned(scene, request):
            scene.reply("general.send_again", verb=command.verb.value, word=word)
            return request
        word = None
    actions.act(scene, command, also=word)
    return ""


def _was_questioned(scene: Scene, request: str) -> bool:
    phone = scene.phone
    recent = phone.last_text is not None and scene.now < phone.last_text.at + CONFIRM_SECONDS
    return recent and phone.confirming == request
