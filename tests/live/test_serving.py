"""`stormtable serve --relay --host` and `stormtable build --relay`."""

import queue
import re
import socket
import sys
import threading
import urllib.request
from contextlib import contextmanager
from types import SimpleNamespace

import pytest
from paho.mqtt import client as mqtt

from e2e import brokers
from e2e.ports import free_port
from stormtable.site import network, server
from stormtable.site.cli import main


def fact(page, name):
    return re.search(rf'<meta name="stormtable-{name}" content="([^"]*)"', page)[1]


def test_the_page_is_told_its_relay_and_the_address_for_the_players():
    direct = urllib.request.build_opener(urllib.request.ProxyHandler({}))
    with brokers.embedded() as broker:
        home = f"http://127.0.0.2:{broker.port - 1}/"
        for address in (broker.page, home + "index.html"):
            page = direct.open(address).read().decode()
            assert (fact(page, "home"), fact(page, "relay")) == (
                home,
                f"ws://127.0.0.2:{broker.port}/mqtt",
            )
        with socket.socket() as probe:
            assert probe.connect_ex(("127.0.0.3", broker.port)) != 0
    assert f"Other devices open {home}" in broker.printed
    assert broker.printed.count("█") > 100


@pytest.mark.parametrize("flag", ["--relay", "--host"])
def test_without_the_extra_it_says_what_to_install(monkeypatch, capsys, flag):
    for module, library in (("relay", "amqtt.broker"), ("network", "ifaddr")):
        monkeypatch.delitem(sys.modules, f"stormtable.site.{module}", raising=False)
        monkeypatch.setitem(sys.modules, library, None)
    assert main(["serve", "--port", "0", flag]) == 1
    assert 'pip install ".[relay]"' in capsys.readouterr().err


def test_a_bare_host_opens_only_the_address_that_it_prints(monkeypatch, capsys):
    reached, port = {}, free_port()

    def look_around(_server):
        if threading.current_thread() is threading.main_thread():
            for address in ("127.0.0.1", "127.0.0.2", "127.0.0.3"):
                with socket.socket() as probe:
                    reached[address] = probe.connect_ex((address, port)) == 0

    monkeypatch.setattr(network, "own_addresses", lambda: ["127.0.0.2", "127.0.0.3"])
    monkeypatch.setattr(server.Server, "serve_forever", look_around)
    assert main(["serve", "--port", str(port), "--host"]) == 0
    assert f"http://127.0.0.2:{port}/" in capsys.readouterr().out
    assert reached == {"127.0.0.1": True, "127.0.0.2": True, "127.0.0.3": False}


@contextmanager
def subscriber(port, name):
    """A client with a lasting session, and the queue of what it is sent."""
    heard, subscribed = queue.Queue(), threading.Event()
    client = mqtt.Client(mqtt.CallbackAPIVersion.VERSION2, name, False, transport="websockets")
    client.username_pw_set(name, "password")
    client.on_message = lambda _client, _data, message: heard.put(message.payload)
    client.on_connect = lambda *_: client.subscribe("table", qos=1)
    client.on_subscribe = lambda *_: subscribed.set()
    client.connect("127.0.0.1", port)
    client.loop_start()
    try:
        assert subscribed.wait(20)
        yield client, heard
    finally:
        client.disconnect()
        client.loop_stop()


@pytest.mark.parametrize("comer", ["away", "newcomer"])
def test_the_relay_keeps_no_message(comer):
    with brokers.embedded() as broker:
        with subscriber(broker.port, "away"):
            pass
        with subscriber(broker.port, "sender") as (sender, echoes):
            sender.publish("table", b"old", qos=1, retain=True)
            assert echoes.get(timeout=20) == b"old"
            with subscriber(broker.port, comer) as (_, heard):
                sender.publish("table", b"new", qos=1)
                assert heard.get(timeout=20) == b"new"


def test_a_home_networks_address_comes_first(monkeypatch):
    def found(*addresses):
        adapters = [SimpleNamespace(ips=[SimpleNamespace(ip=each) for each in addresses])]
        monkeypatch.setattr(network.ifaddr, "get_adapters", lambda: adapters)
        return network.own_addresses()

    everything = (
        "127.0.0.1",
        ("::1", 0, 0),
        "172.17.0.1",
        "169.254.3.3",
        "10.8.0.2",
        "192.168.1.5",
    )
    assert found(*everything) == ["192.168.1.5", "10.8.0.2", "172.17.0.1"]
    with pytest.raises(Exception, match="on no network"):
        found("127.0.0.1")


def test_a_build_carries_its_relay_and_the_whole_address_of_its_picture(tmp_path, capsys):
    build = ["build", str(tmp_path), "--url", "https://example.org/storm"]
    assert main([*build, "--relay", "ws://example.org/mqtt"]) == 1
    assert "only one at wss" in capsys.readouterr().err
    assert main([*build, "--relay", "wss://example.org/mqtt"]) == 0
    page, single = (
        (tmp_path / name).read_text("utf-8") for name in ("index.html", "stormtable.html")
    )
    assert fact(page, "relay") == fact(single, "relay") == "wss://example.org/mqtt"
    assert len(fact(page, "version")) == 12 and fact(page, "version") == fact(single, "version")
    picture = re.search(r'og:image" content="https://example.org/storm/([^"]+)"', page)[1]
    assert (tmp_path / picture).read_bytes().startswith(b"\x89PNG")
