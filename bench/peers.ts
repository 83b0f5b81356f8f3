import { delimiter, dirname, resolve } from "node:path";

export const SYSTEM_PATH = [dirname(process.execPath), "/usr/bin", "/bin"].join(delimiter);

/** All that another tool gets to see: an empty home, and the switches that keep it off the network. */
export function peerEnvironment(peers: string, home: string): Record<string, string> {
  return {
    DO_NOT_TRACK: "1",
    CODEGRAPH_TELEMETRY: "0",
    CODEGRAPH_NO_UPDATE_CHECK: "1",
    CODEGRAPH_NO_DAEMON: "1",
    CODEGRAPH_NO_DOWNLOAD: "1",
    HOME: home,
    PATH: resolve(peers) + delimiter + SYSTEM_PATH,
  };
}
