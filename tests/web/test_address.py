import pytest

from bot.cli.environment import Settings
from bot.web.address import Address
from rules.core import Refusal

SITE = "https://keryx.test"


@pytest.mark.parametrize(
    ("public", "listen", "address"),
    [
        ("", "9000", None),
        ("Off", "", None),
        (SITE, "", Address(SITE, "127.0.0.1", 8480)),
        (' "HTTPS://Keryx.test:443/" ', "9000", Address(SITE, "127.0.0.1", 9000)),
        ("<keryx.test>", ":9000", Address(SITE, "127.0.0.1", 9000)),
        (f"{SITE}:8443", "0.0.0.0", Address(f"{SITE}:8443", "0.0.0.0", 8480)),
        ("münchen.test", "[::1]:81", Address("https://xn--mnchen-3ya.test", "::1", 81)),
        ("http://localhost:9000", "", Address("http://localhost:9000", "127.0.0.1", 9000)),
        (SITE, "localhost:9000", Address(SITE, "localhost", 9000)),
    ],
)
def test_the_settings_are_read_as_people_write_them(public, listen, address):
    assert Settings(keryx_public_url=public, keryx_listen=listen).page == address


@pytest.mark.parametrize(
    ("public", "listen", "cause"),
    [
        ("http://keryx.test", "", "must begin with https"),
        (f"{SITE}/board", "", "no path"),
        ("https://ann:hunter2@keryx.test", "", "no path or password"),
        *((url, "", "not a web address") for url in ["ftp://x", "https://", "a b", "x:y", "x:0"]),
        *((SITE, listen, "KERYX_LISTEN") for listen in ["0", "70000", "123456", "a b", SITE]),
    ],
)
def test_a_wrong_one_is_refused_with_the_cause(public, listen, cause):
    with pytest.raises(Refusal, match=cause) as refusal:
        Address.read(public, listen)
    assert "hunter2" not in str(refusal.value)
