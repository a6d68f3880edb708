// Prints the first few messages of a subscription, or the code that the server closed it with.
import { createClient } from "graphql-ws";
import WebSocket from "ws";

const [url, query, count, Authorization] = process.argv.slice(2);
const client = createClient({
  url,
  webSocketImpl: WebSocket,
  connectionParams: { Authorization },
  retryAttempts: 0,
});
const messages = [];
try {
  for await (const message of client.iterate({ query })) {
    if (messages.push(message) === Number(count)) break;
  }
  console.log(JSON.stringify(messages));
} catch (closed) {
  console.log(JSON.stringify(closed.code ?? closed));
}
await client.dispose();
