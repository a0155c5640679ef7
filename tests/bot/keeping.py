"""What the tests of keeping pictures share."""

import logging

from bot.chat.keeping import Method

REFUSED = 50035
METHODS = {"listed": Method.ANSWER, "patch": Method.EDIT, "never": Method.UPLOAD}


def news(caplog):
    records = caplog.get_records("call")
    return [
        each.getMessage() for each in records if each.name == "bot.chat.keeping" and each.levelno == logging.WARNING
    ]
