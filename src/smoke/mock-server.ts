import { once } from 'node:events';
import { createServer } from 'node:http';
import type { AddressInfo } from 'node:net';
import { json } from 'node:stream/consumers';
import type { WireReply, WireRequest } from '../providers/probe.js';

export interface MockServer {
  url: string;
  close(): void;
}

/** A model API on loopback. It never answers 404, on which Gemini CLI retries without pause. */
export async function startMockServer(
  respond: (request: WireRequest) => Promise<WireReply>,
): Promise<MockServer> {
  const server = createServer(async (request, response) => {
    try {
      const body = request.method === 'POST' ? await json(request) : undefined;
      const reply = await respond({ path: request.url ?? '', headers: request.headers, body });
      response.writeHead(200, { 'content-type': reply.type }).end(reply.body);
    } catch {
      response.writeHead(400).end();
    }
  });
  await once(server.listen(0, '127.0.0.1'), 'listening');
  return {
    url: `http://127.0.0.1:${(server.address() as AddressInfo).port}`,
    close() {
      server.close();
      server.closeAllConnections();
    },
  };
}
