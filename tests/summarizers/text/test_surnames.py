import pytest

from summarizers import Article
from summarizers.text.prepare import prepare
from summarizers.text.surnames import lone_surnames


@pytest.mark.parametrize(
    ("language", "title", "body", "expected"),
    [
        ("en", None, "Ina Marl runs the port. The crane was bought by Marl.", ["marl"]),
        ("en", None, "Ina Marl runs the port. Marl's deputy bought the crane.", ["marl"]),
        ("en", None, "Ina Marl runs the port. But Marl bought no crane.", ["marl"]),
        ("en", None, "Ina Marl runs the port. The crane was bought by Ina Marl.", []),
        ("en", "Marl buys a crane", "Ina Marl runs the port. The crane was bought by Marl.", []),
        ("en", None, "In Fennow the port is small. A crane is coming to Fennow.", []),
        ("en", None, "Ina Marlow runs the port. The crane comes from Marl.", []),
        ("en", None, "In Marlow the port is run by Ina Marl. The crane was bought by Marl.", ["marl"]),
        ("es", None, "Inés Núñez dirige el puerto. La grúa la compró Núñez.", ["núñez"]),
        ("de", None, "Den Hafen leitet Ina Marl. Einen neuen Kran will Marl nicht.", ["marl"]),
        ("de", None, "Die Stadt kauft Kräne. Die alten Kräne sind rostig.", []),
    ],
)
def test_a_surname_is_lone_after_its_full_name(language, title, body, expected):
    assert lone_surnames(prepare(Article("a", body, title, language=language)), 1) == expected
