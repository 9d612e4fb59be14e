"""A caller who withholds their number is known again by a resume code."""

from wordline.dialog import commands
from wordline.dialog.actions import codes
from wordline.dialog.prompts import say
from wordline.dialog.scene import Scene
from wordline.dialog.voice.state import Input
from wordline.table.phone import Code


def tell_code(scene: Scene) -> None:
    """Tell it on sitting down, on any recap and at goodbye."""
    phone = scene.phone
    if not (phone.withheld and scene.table):
        return
    if not phone.resume_code:
        code = codes.fresh(scene, codes.RESUME_DIGITS)
        scene.records.put(Code(code, phone=phone.id))
        scene.update_phone(resume_code=code)
    if not phone.resume_code or scene.reprompt or scene.hanging_up:
        scene.replies.insert(0, say("call.resume_code", code=scene.phone.resume_code))


def resumed(scene: Scene, said: Input) -> str | None:
    """The phone whose resume code the caller has given, if they have."""
    if not (said.keys or said.speech) or (scene.table and scene.table.phase == "playing"):
        return None
    given = commands.leading_code(said.keys or commands.parse(said.speech).rest)
    if given is None or len(given[0]) < codes.RESUME_DIGITS:
        return None
    phone = codes.phone_for(scene, given[0])
    if phone is None or phone == scene.id:
        return None
    scene.leave()
    scene.records.put(Code(given[0], phone=phone))  # Use renews it.
    return phone
