// The launcher's child, on the newer Node.
import { runHere } from './launch.js';

// Any Electron app that a build started would otherwise run as plain Node.
delete process.env.ELECTRON_RUN_AS_NODE;

// The channel closes only when the launcher is killed outright. Whoever did that meant this process.
const die = () => process.kill(process.pid, 'SIGKILL');
if (process.connected) process.once('disconnect', die);
else die();
process.channel?.unref();

await runHere();
