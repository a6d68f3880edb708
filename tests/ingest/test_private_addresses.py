import pytest

from storyline.errors import InputError
from storyline.ingest.download import fetch
from storyline.ingest.private_addresses import is_public


@pytest.mark.parametrize(
    "address",
    [
        *("127.0.0.1", "10.1.2.3", "172.16.0.1", "192.168.1.1", "169.254.1.1", "100.64.0.1"),
        *("0.0.0.0", "224.0.0.1", "::1", "::", "fe80::1%eth0", "fd00::1", "fec0::1"),
        *("::ffff:127.0.0.1", "::127.0.0.1", "64:ff9b::10.0.0.1", "2002:7f00:1::"),
    ],
)
def test_private_addresses_are_known_in_any_wrapping(address):
    assert not is_public(address)


@pytest.mark.parametrize(
    "address", ["93.184.216.34", "2606:2800:220:1::1", "64:ff9b::93.184.216.34"]
)
def test_public_addresses_pass(address):
    assert is_public(address)


@pytest.mark.parametrize("host", ["127.0.0.1", "localhost", "2130706433", "127.1"])
def test_no_spelling_of_our_own_host_is_fetched(site, host):
    with pytest.raises(InputError, match="private address"):
        fetch(site.url.replace("127.0.0.1", host))

    assert site.asked() == []


def test_a_redirect_leads_neither_to_a_private_host_nor_to_a_file(site, tmp_path):
    inner = site.url.replace("127.0.0.1", "localhost") + "/inner"
    site.pages |= {
        "/a": (302, {"Location": inner}, ""),
        "/b": (302, {"Location": tmp_path.as_uri()}, ""),
    }

    with pytest.raises(InputError, match="private address"):
        fetch(site.url + "/a", trusted={"127.0.0.1"})
    with pytest.raises(InputError, match="not lead to a web address"):
        fetch(site.url + "/b", trusted={"127.0.0.1"})

    assert site.asked("/inner") == []
