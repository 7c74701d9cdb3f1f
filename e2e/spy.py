"""Someone else at a test's broker, who has the seats' links. Neither library is the page's."""

import hashlib
import time
import zlib
from urllib.parse import parse_qs, urlsplit

import paho.mqtt.client as mqtt
from nacl.bindings import crypto_aead_xchacha20poly1305_ietf_decrypt as unseal
from nacl.bindings import crypto_aead_xchacha20poly1305_ietf_encrypt as seal
from nacl.utils import random


def key_of(link):
    return bytes.fromhex(parse_qs(urlsplit(link).fragment)["key"][0])


def topic_of(link, to):
    return f"stormtable/{hashlib.sha256(b'stormtable topic' + key_of(link)).hexdigest()[:32]}/{to}"


class Spy:
    def __init__(self, broker):
        self.heard, subscribed = [], []
        self.client = client = mqtt.Client(mqtt.CallbackAPIVersion.VERSION2, transport="websockets")
        if broker.user:
            client.username_pw_set(broker.user, broker.password)
        client.on_connect = lambda *_: client.subscribe("stormtable/#")
        client.on_subscribe = lambda *_: subscribed.append(True)
        client.on_message = lambda *parts: self.heard.append((parts[2].topic, parts[2].payload))
        client.connect("127.0.0.1", broker.port)
        client.loop_start()
        for _ in range(100):
            time.sleep(0.1 * (not subscribed))
        assert subscribed

    def __enter__(self):
        return self

    def __exit__(self, *_):
        self.client.disconnect()
        self.client.loop_stop()

    def sealed(self, link, to):
        """What was sent on that topic, or for it inside a bundle."""
        own, found = topic_of(link, to), []
        for topic, data in list(self.heard):
            if topic == own:
                found.append(data)
            while topic.endswith("/all") and data:
                end = 6 + int.from_bytes(data[4:6])
                if data[:4] == hashlib.sha256(own.encode()).digest()[:4]:
                    found.append(data[6:end])
                data = data[end:]
        return found

    def texts_to(self, link):
        topic, key = topic_of(link, "seat").encode(), key_of(link)
        opened = (unseal(data[24:], topic, data[:24], key) for data in self.sealed(link, "seat"))
        return [zlib.decompress(data).decode() for data in opened]

    def send(self, link, sealed):
        self.client.publish(topic_of(link, "table"), sealed)

    def seal_and_send(self, link, data, key=None):
        nonce, topic = random(24), topic_of(link, "table").encode()
        self.send(link, nonce + seal(data, topic, nonce, key or key_of(link)))
