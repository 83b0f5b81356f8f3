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
  screens: { title: "Screens", about: "Where people see it or set it", icon: AppWindow },
  api: { title: "Requests", about: "How pages and other programs ask for it", icon: Cable },
  settings: { title: "Settings", about: "What can be configured", icon: SlidersHorizontal },
  rules: { title: "Rules", about: "What the product does about it", icon: GitFork },
  records: { title: "Records", about: "How it is saved and read back", icon: Database },
  migrations: { title: "Database", about: "Changes to the database", icon: TableProperties },
  tests: { title: "Tests", about: "What would notice if it broke", icon: FlaskConical },
  docs: { title: "Docs", about: "Where it is explained", icon: BookOpen },
};

/** From the surface of the product down. */
export const BANDS: { title: string; layers: Layer["name"][] }[] = [
  { title: "What people see", layers: ["wording", "screens"] },
  { title: "What it does", layers: ["api", "settings", "rules"] },
  { title: "What is stored", layers: ["records", "migrations"] },
  { title: "What backs it up", layers: ["tests", "docs"] },
];
