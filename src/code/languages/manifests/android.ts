import { type Reader, starts } from "./declared.ts";

/** The activity that the launcher opens. Its name may be relative to a package that only Gradle knows. */
export const readAndroidManifest: Reader = (text) => {
  const launched = text
    .split("<activity")
    .slice(1)
    .filter((activity) => activity.includes("android.intent.category.LAUNCHER"))
    .flatMap((activity) => /android:name="\.?([\w.]+)"/.exec(activity)?.[1] ?? []);
  return { starts: starts("module", "ui", "the launcher activity", launched) };
};
