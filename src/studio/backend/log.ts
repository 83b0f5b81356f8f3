export interface LogEntry {
  level: "debug" | "info" | "warn" | "error";
  event: string;
  [field: string]: unknown;
}

export type Log = (entry: LogEntry) => void;
