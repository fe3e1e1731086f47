"""A Hypothesis strategy for any game's rules, made from the declarations of its settings."""

from hypothesis import reject
from hypothesis import strategies as st

from upcard.settings import SWITCH, SettingError, declared


def values_of(setting):
    """The values worth trying, with the default first, which is what a failure shrinks to."""
    if setting.kind is SWITCH:
        return [setting.default, not setting.default]
    return [setting.default, *setting.kind.choices, *setting.kind.examples]


@st.composite
def any_rules(draw, rules_class, **fixed):
    settings = declared(rules_class)
    drawn = {
        key: draw(st.sampled_from(values_of(each)))
        for key, each in settings.items()
        if key not in fixed
    }
    while True:
        try:
            return rules_class(**drawn, **fixed)
        except SettingError as contradiction:
            # Putting one of its settings back keeps the rest of the example.
            culprits = [key for key in contradiction.names if key in drawn]
            if not culprits:
                reject()
            del drawn[culprits[0]]
