from importlib.resources import files
from string import Formatter

import pytest

from service.formats import texts

TOPICS = sorted(file.name.removesuffix(".toml") for file in files(texts).iterdir() if file.name.endswith(".toml"))


@pytest.mark.parametrize("topic", TOPICS)
def test_every_text_is_in_both_languages_with_the_same_values(topic):
    for code, text in texts.topic(topic).items():
        assert tuple(text) == texts.LANGUAGES, code
        english, vietnamese = ({part[1] for part in Formatter().parse(each)} - {None} for each in text.values())
        assert english == vietnamese, code
