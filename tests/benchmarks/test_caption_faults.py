import pytest

from benchmarks.captions import faults


@pytest.mark.parametrize(
    ("caption", "language", "expected"),
    [
        ("The skippers' union calls the crane 'a danger'.", "en", []),
        ("Foto’s van ’t dorp tonen de kraan.", "nl", []),
        ("However, the crane stays.", "en", ["opener"]),
        ("„Der Kran bleibt.", "de", ["quote"]),
        ("De kraan blijft.’", "nl", ["quote"]),
        ("FENNOW QUAY (AP) -- A crane fell.", "en", ["dateline"]),
        ("Why a crane?", "en", ["ending"]),
        ("", "en", ["ending"]),
        ("A crane " * 40 + "fell.", "en", ["length"]),
    ],
)
def test_the_benchmark_sees_each_kind_of_fault(caption, language, expected):
    assert faults(caption, language) == expected
