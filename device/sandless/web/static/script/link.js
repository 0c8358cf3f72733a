// The link to the box: a WebSocket, or plain requests where that will not open. It comes back by itself.

const SILENCE = 4000; // ms without a word from the box, which speaks every second
const TO_OPEN = 2000; // ms for a socket, before plain requests are tried
const RETRY = 700;
const DISMISSED = 4000; // the code with which the box closes a socket for good

/** Calls `on.news` with each message, `on.lost` when the link fails, and `on.dismissed` when the box ends it. */
function makeLink(kind, on) {
  let line = null; // the one in use, with its `send` and `close`
  let isConnecting = false;
  let timer;

  function after(wait, then) {
    clearTimeout(timer);
    timer = setTimeout(then, wait);
  }

  function close() {
    clearTimeout(timer);
    if (line) line.close();
    line = null;
  }

  function lose() {
    close();
    on.lost();
  }

  function fail() {
    lose();
    after(RETRY, open);
  }

  function dismiss(why) {
    close();
    on.dismissed(why);
  }

  function hear(news) {
    after(SILENCE, fail);
    on.news(news);
  }

  /** In Safari, closing a socket that is still connecting can break every later one. So it is left to finish. */
  function open() {
    close();
    if (isConnecting) return poll();
    line = connect();
    after(TO_OPEN, poll);
  }

  /** A socket that opens late takes over from plain requests. Chrome holds one back for seconds after an outage. */
  function connect() {
    const socket = new WebSocket("ws://" + location.host + "/socket/" + kind);
    const own = { send: null, close: () => own.send && socket.close() };
    isConnecting = true;
    socket.onopen = () => {
      isConnecting = false;
      if (!line) return socket.close();
      if (line !== own) lose();
      line = own;
      own.send = (text) => socket.send(text);
      after(SILENCE, fail);
    };
    socket.onmessage = (event) => line === own && hear(JSON.parse(event.data));
    socket.onclose = (event) => {
      if (!own.send) isConnecting = false;
      if (line !== own) return;
      if (event.code === DISMISSED) dismiss(event.reason);
      else if (own.send) fail();
      else poll();
    };
    return own;
  }

  function poll() {
    const address = "/poll/" + kind + "?page=" + Math.random();
    const request = (options) => fetch(address, Object.assign({ credentials: "same-origin" }, options));
    const post = (body) => request({ method: "POST", body, keepalive: true }).catch(() => {});
    let queue = Promise.resolve(); // so that taps arrive in order
    const own = (line = { send: null, close: () => own.send && queue.then(() => post("")) });
    const ask = () =>
      request().then((answer) => answer.json()).then(
        (news) => {
          if (line !== own) return;
          if ("closed" in news) return void (news.closed ? dismiss(news.closed) : fail());
          if (!own.send && !isConnecting) connect(); // the last may have been refused as the box was starting
          own.send = (text) => (queue = queue.then(() => line === own && post(text)));
          ask();
          hear(news);
        },
        () => line === own && fail()
      );
    after(SILENCE, fail);
    ask();
  }

  /** Says whether there was a line to send it on. */
  function send(message) {
    if (line && line.send) line.send(JSON.stringify(message));
    return Boolean(line && line.send);
  }

  return { open, close, send };
}
