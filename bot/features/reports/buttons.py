"""What its buttons and menus stand for."""

from bot.features.admin import AboutSettings


class OpenReports(AboutSettings, kind="reports"):
    pass


class ChooseReportChannel(AboutSettings, kind="reports-channel"):
    pass
