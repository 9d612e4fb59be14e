from hypothesis import given
from hypothesis import strategies as st

from wordline.dialog import commands, new_game, prompts
from wordline.dialog.prompts import Rank, say
from wordline.dialog.sms import compose
from wordline.engine.game import Refusal
from wordline.games import GAMES
from wordline.segments import is_gsm, segments
from wordline.service import environment_for
from wordline.settings import Settings

ENV = environment_for(Settings(_env_file=None), GAMES)


def test_every_prompt_compiles_and_a_fact_is_never_a_template():
    prompts.compile_all()
    assert prompts.render(say("general.named", name="{{ 7*7 }}"), "text").startswith(
        "Hello, {{ 7*7 }}."
    )


def test_a_tip_never_costs_a_segment():
    tip = say("general.named", Rank.TIP, name="Ann")
    assert "Ann" in compose.compose(0, [tip], deferred=["x" * 100]).body
    assert "Ann" not in compose.compose(0, [tip], deferred=["x" * 150]).body


@given(st.lists(st.text(max_size=200), max_size=6))
def test_any_news_fits_two_gsm_segments_and_keeps_its_prompt(names):
    news = [say("general.named", name=name) for name in names]
    body = compose.compose(0, news, [say("table.away")]).body
    assert is_gsm(body)
    assert segments(body) <= 2
    assert body.endswith("Text BACK to play on.")


@given(st.text())
def test_any_text_parses(text):
    command = commands.parse(text, ["Ann", "O'Neil"])
    assert command.rest in text
    order = new_game.read(f"axe {text}", ENV)
    assert isinstance(order, Refusal) or order.setup.options.rules.clash() is None
