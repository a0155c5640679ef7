"""What a sheet leaves open. The reader stops at the first such thing, and starts again once it has the answer."""

from collections.abc import Mapping, Sequence
from typing import Literal, NamedTuple

Topic = Literal["tab", "scores", "names", "notation", "dates", "order", "year", "day", "seats", "penalty", "carry"]
Answers = Mapping[str, str]  # by the `key` of a question
MOST_CHOICES = 25


class Choice(NamedTuple):
    value: str
    label: str = ""  # from the sheet; without one, the catalogue words the value
    example: str = ""


class Question(NamedTuple):
    topic: Topic
    choices: Sequence[Choice]
    about: str = ""  # a column

    @property
    def key(self) -> str:
        return f"{self.topic} {self.about}".strip()


class UnansweredError(Exception):
    def __init__(self, question: Question) -> None:
        super().__init__(question.topic)
        self.question = question


def ask(answers: Answers, topic: Topic, choices: Sequence[Choice], about: str = "") -> str:
    question = Question(topic, choices[:MOST_CHOICES], about)
    answer = answers.get(question.key)
    if answer is None or all(answer != choice.value for choice in choices):
        raise UnansweredError(question)
    return answer
