import io
import threading

from wordline.sim.terminal import run_terminal


def play(phone, lines, *, call=False, settled=lambda: True, out=None):
    out = out or io.StringIO()
    lines = io.StringIO(lines) if isinstance(lines, str) else lines
    run_terminal(phone, call=call, lines=lines, out=out, settled=settled)
    return out.getvalue().splitlines()


def test_each_piped_text_waits_for_its_reply(toy, ann):
    outbox = []
    toy.pages["/sms"] = lambda form: outbox.extend([None, form["Body"].upper(), None]) or ""

    def settled():
        if outbox and (body := outbox.pop()):
            ann.receive(body)
        return not outbox

    assert play(ann, "one\n\ntwo", settled=settled) == ["> one", "< ONE", "> two", "< TWO"]


def test_a_piped_call_has_speech_silence_and_keys(toy, ann):
    toy.parrot()
    assert play(ann, "fjord\n\n42\n", call=True) == [
        "[Calling Wordline]",
        "< Welcome to the toy.",
        "> fjord",
        "< Heard fjord.",
        "> (silence)",
        "< Hello?",
        "> 42",
        "< Keyed 42.",
        "[Call ended]",
    ]
    assert len(toy.forms("/voice/status")) == 1


def test_input_after_the_game_hangs_up_is_left(toy, ann):
    toy.parrot()
    assert play(ann, "bye\nmore\n", call=True)[-2:] == ["< Goodbye.", "[Call ended]"]


def test_bad_bytes_and_escapes_do_not_reach_the_screen(ann):
    lines = io.TextIOWrapper(io.BytesIO(b"a\xff\x1b[2Jb\n"), encoding="utf-8")
    assert play(ann, lines) == ["> a\ufffd[2Jb"]


def test_prompts_print_while_the_player_thinks(toy, ann, time):
    toy.parrot()
    prompted = threading.Event()

    class Keyboard(io.StringIO):
        def isatty(self):
            return True

        def __iter__(self):
            assert prompted.wait(10)
            yield "bye\n"

    class Screen(io.StringIO):
        def write(self, text):
            if "Welcome" in text:
                time.sleep(20)
            if "Hello?" in text:
                prompted.set()
            return super().write(text)

    shown = play(ann, Keyboard(), call=True, out=Screen())
    assert shown[-3:] == ["< Hello?", "< Goodbye.", "[Call ended]"]


def test_ctrl_c_hangs_up(toy, ann):
    def interrupt():
        raise KeyboardInterrupt

    toy.parrot()
    assert play(ann, "hi\n", call=True, settled=interrupt)[-1] == "[Call ended]"
    assert len(toy.forms("/voice/status")) == 1


def test_a_texter_can_decline_or_answer_a_ring_and_then_text_again(toy, ann, ring_ann):
    def settled():
        if len(ann.rings) < 2 and not ann.ring:
            ring_ann()
        return True

    toy.parrot()
    ringing = "[Wordline is calling. Type ANSWER or DECLINE.]"
    assert play(ann, "hi\ndecline\nAnswer\nbye\nanswer\n", settled=settled)[2:] == [
        ringing,
        "[Call declined]",
        ringing,
        "< Welcome to the toy.",
        "> bye",
        "< Goodbye.",
        "[Call ended]",
        "> answer",
        "< Got answer",
    ]
