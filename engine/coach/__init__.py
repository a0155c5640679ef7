"""The coach: the `expert` player's judgement, as facts with no wording."""

from engine.coach.advice import Advice, Help, Wins, advise
from engine.coach.comparison import Hint, hint
from engine.coach.mistakes import Mistake, review

__all__ = ["Advice", "Help", "Hint", "Mistake", "Wins", "advise", "hint", "review"]
