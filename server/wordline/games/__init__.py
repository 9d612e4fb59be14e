"""The games on offer, in the menu's order. Nothing else lists them."""

from wordline.dialog.game import AnyDialog
from wordline.games.axe.dialog import AxeDialog
from wordline.games.quiz.dialog import QuizDialog
from wordline.games.wars.dialog import WarsDialog

GAMES: dict[str, AnyDialog] = {game.id: game for game in (AxeDialog(), WarsDialog(), QuizDialog())}
