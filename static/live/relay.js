// Sockets to MQTT brokers, and the cipher: `Network` in live/host.py. Python decides when to connect
// and what to send. This is a bundle of its own, which the page fetches only when a table is shared.
import { xchacha20poly1305 } from "@noble/ciphers/chacha.js";
import { hexToBytes, managedNonce } from "@noble/ciphers/utils.js";
import mqtt from "mqtt";

export { callLater } from "./timers.js";

/** MQTT's codes for a bad user name or password, and for no permission. */
const TURNED_AWAY = [4, 5];
const SUBSCRIPTION_REFUSED = 0x80;
/** Longer than live/connection.py allows, since that decides. */
const HANDSHAKE_MS = 60_000;

/**
 * The topic is authenticated too, so a message opens only for the reader it was meant for.
 * @param {string} topic
 * @param {string} key
 */
const cipher = (topic, key) =>
  managedNonce(xchacha20poly1305)(hexToBytes(key), new TextEncoder().encode(topic));

/** @type {(topic: string, key: string, data: Uint8Array) => Uint8Array} */
export const seal = (topic, key, data) => cipher(topic, key).encrypt(data);

/** @type {(topic: string, key: string, sealed: Uint8Array) => Uint8Array | undefined} */
export function unseal(topic, key, sealed) {
  try {
    return cipher(topic, key).decrypt(sealed);
  } catch {
    return undefined; // It was sealed with another key, or changed on the way.
  }
}

/**
 * @param {string} address
 * @param {string} username
 * @param {string} password
 * @param {(id: number, event: string, detail?: string, data?: Uint8Array) => void} report
 * @param {number} id
 */
export function open(address, username, password, report, id) {
  /** @type {import("mqtt").MqttClient | undefined} */
  let client;
  try {
    client = mqtt.connect(address, {
      ...(username && { username, password }),
      timerVariant: "native",
      keepalive: 300, // Long enough for a hidden page, whose timers run once a minute.
      connectTimeout: HANDSHAKE_MS,
      reconnectPeriod: 0,
      queueQoSZero: false,
      resubscribe: false,
    });
    client.on("connect", () => report(id, "connected"));
    client.on("message", (topic, data) => report(id, "received", topic, Uint8Array.from(data)));
    client.on("packetreceive", (packet) => {
      if (packet.cmd !== "suback") return;
      const isRefused = packet.granted.some((code) => code === SUBSCRIPTION_REFUSED);
      // MQTT.js finishes with the packet first, since Python may close the socket.
      queueMicrotask(() => (isRefused ? report(id, "failed", "topic") : report(id, "subscribed")));
    });
    client.on("close", () => report(id, "failed", "unreachable"));
    client.on("error", (error) => {
      const isTurnedAway = "code" in error && TURNED_AWAY.includes(Number(error.code));
      if (isTurnedAway) report(id, "failed", "password");
    });
  } catch {
    queueMicrotask(() => report(id, "failed", "address"));
  }
  return {
    /** @param {string[]} topics */
    subscribe: (...topics) => void client?.subscribe(topics, () => {}),
    /** @param {string[]} topics */
    unsubscribe: (...topics) => void client?.unsubscribe(topics, () => {}),
    /** @type {(topic: string, data: Buffer) => void} */
    publish: (topic, data) => void client?.publish(topic, data),
    close: () => void client?.end(true),
  };
}
