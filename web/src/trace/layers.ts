import {
  AppWindow,
  BookOpen,
  Cable,
  Database,
  FlaskConical,
  GitFork,
  type LucideIcon,
  SlidersHorizontal,
  TableProperties,
  Type,
} from "lucide-react";
import type { Picture } from "#api";

export type Layer = Picture["layers"][number];

export const LAYERS: Record<Layer["name"], { title: string; about: string; icon: LucideIcon }> = {
  wording: { title: "Wording", about: "The text that people read", icon: Type },
  screens: { title: "Screens", about: "Where it is shown or set", icon: AppWindow },
  api: { title: "Requests", about: "How it is asked for", icon: Cable },
  settings: { title: "Settings", about: "What can be configured", icon: SlidersHorizontal },
  rules: { title: "Rules", about: "Where it takes effect", icon: GitFork },
  records: { title: "Records", about: "How it is saved and read", icon: Database },
  migrations: { title: "Database", about: "Changes to the tables", icon: TableProperties },
  tests: { title: "Tests", about: "What notices if it breaks", icon: FlaskConical },
  docs: { title: "Docs", about: "Where it is explained", icon: BookOpen },
};

/** From the surface of the product down. */
export const BANDS: { title: string; layers: Layer["name"][] }[] = [
  { title: "What people see", layers: ["wording", "screens"] },
  { title: "What it does", layers: ["api", "settings", "rules"] },
  { title: "What is stored", layers: ["records", "migrations"] },
  { title: "What backs it up", layers: ["tests", "docs"] },
];
