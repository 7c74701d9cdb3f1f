// A connection to an MQTT broker that carries only ciphertext: `Line` in live/host.py.
// This is a bundle of its own, which the page fetches only when a table is shared.
import { xchacha20poly1305 } from "@noble/ciphers/chacha.js";
import { bytesToHex, hexToBytes, managedNonce, randomBytes } from "@noble/ciphers/utils.js";
import mqtt from "mqtt";

const CHECK_MS = 2500;
const MOST_MISSED = 2;
const SEAL_BYTES = 40;
/** MQTT's codes for a bad user name or password, and for no permission. */
const TURNED_AWAY = [4, 5];

/**
 * The topic is authenticated too, so a message opens only where it was sent.
 * @param {string} topic
 * @param {string} key
 */
const cipher = (topic, key) =>
  managedNonce(xchacha20poly1305)(hexToBytes(key), new TextEncoder().encode(topic));

/**
 * @param {string} address
 * @param {string} username
 * @param {string} password
 * @param {(topic: string, data: Uint8Array) => void} hear
 * @param {(state: "up" | "down" | "refused") => void} report
 */
export function connect(address, username, password, hear, report) {
  // A connection can die without a word, as when a phone leaves the Wi-Fi. MQTT's own keep-alive
  // would notice, but would also drop a hidden tab, whose timers are slowed. So we send to ourselves.
  const echo = `stormtable/${bytesToHex(randomBytes(16))}/echo`;
  /** @type {Record<string, string>} */
  let keys = {};
  let [largest, missed, state] = [0, 0, ""];

  /** @param {"up" | "down" | "refused"} now */
  function become(now) {
    if (now === state || (now === "down" && state === "refused")) return;
    state = now;
    report(now);
  }

  const subscribe = () => client.subscribe([echo, ...Object.keys(keys)], (e) => e || become("up"));

  /**
   * @param {string} topic
   * @param {Uint8Array} sealed
   */
  function receive(topic, sealed) {
    missed = 0;
    if (!Object.hasOwn(keys, topic) || sealed.length > largest + SEAL_BYTES) return;
    let data;
    try {
      data = cipher(topic, keys[topic]).decrypt(Uint8Array.from(sealed));
    } catch {
      return; // It was sealed with another key, or changed on the way.
    }
    hear(topic, data);
  }

  function open() {
    const fresh = mqtt.connect(address, {
      ...(username && { username, password }),
      timerVariant: "native",
      keepalive: 300,
      queueQoSZero: false,
      resubscribe: false,
      reconnectOnConnackError: true,
    });
    fresh.on("connect", subscribe).on("message", receive);
    fresh.on("close", () => become("down"));
    fresh.on("error", (error) => {
      if ("code" in error && TURNED_AWAY.includes(Number(error.code))) become("refused");
    });
    return fresh;
  }

  const shut = () =>
    client
      .removeAllListeners()
      .on("error", () => {})
      .end(true);

  let client = open();
  const checking = setInterval(() => {
    if (++missed > MOST_MISSED) {
      shut();
      [client, missed] = [open(), 0];
      become("down");
    } else if (client.connected) {
      client.publish(echo, ".");
    }
  }, CHECK_MS);

  return {
    /**
     * @param {string} json Each topic's key.
     * @param {number} bytes
     */
    listen(json, bytes) {
      const wanted = JSON.parse(json);
      const unwanted = Object.keys(keys).filter((topic) => !(topic in wanted));
      [keys, largest] = [wanted, bytes];
      if (!client.connected) return;
      if (unwanted.length) client.unsubscribe(unwanted);
      subscribe();
    },
    /**
     * @param {string} topic
     * @param {string} key
     * @param {Uint8Array} data
     */
    send(topic, key, data) {
      const sealed = /** @type {Buffer} */ (cipher(topic, key).encrypt(data));
      if (client.connected) client.publish(topic, sealed);
    },
    close() {
      clearInterval(checking);
      shut();
    },
  };
}
