"""House options in words."""

from engine.variants.mix import compose, settings_of
from engine.variants.option import HouseOption, OptionTopic, ValueKind, uma_of
from render.captions import Say
from render.wording import points


def differences(name: str, say: Say) -> list[str]:
    """What a rule string changes in its named rule sets: "Red fives: None"."""
    settings = settings_of(compose(name).name)
    return [setting_text(option, value, say) for option, value in settings.items()]


def setting_text(option: HouseOption, value: str, say: Say) -> str:
    return say("sheet.named", name=option_name(option, say), value=value_text(option, value, say))


def topic_name(topic: OptionTopic, say: Say) -> str:
    return say(f"house.topic.{topic}")


def option_name(option: HouseOption, say: Say) -> str:
    return say(f"house.name.{option.name}")


def option_about(option: HouseOption, say: Say) -> str:
    """At most 100 characters, for a menu."""
    return say(f"house.about.{option.name}")


def value_text(option: HouseOption, value: str, say: Say) -> str:
    match option.kind:
        case ValueKind.SWITCH:
            return say(f"house.switch.{value}")
        case ValueKind.CHOICE:
            return say(f"house.choice.{option.name}.{value}")
        case ValueKind.POINTS:
            return points(int(value))
        case ValueKind.UMA:
            return " ".join(points(share // 1000, signed=True) for share in uma_of(value))
