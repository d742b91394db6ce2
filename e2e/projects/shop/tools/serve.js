import { createServer } from 'node:http';

const server = createServer((_request, response) => response.end('The shop is open.'));
server.listen(Number(process.env.PORT), '127.0.0.1', () => console.log(`Listening on port ${process.env.PORT}`));
