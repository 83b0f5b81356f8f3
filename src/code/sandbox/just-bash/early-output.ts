import { InMemoryFs, parse, type TransformPlugin } from "just-bash";

// just-bash returns a script's output only at its end, and none if it is stopped or throws. So each statement
// but the last is redirected to an outlet: a file that reports what is written to it.

export type Stream = "stdout" | "stderr";

const OUTLETS = new Map<string, Stream>([
  ["/.stdout", "stdout"],
  ["/.stderr", "stderr"],
]);
const REDIRECTED = "{ :; } >>/.stdout 2>>/.stderr";
/** These would act otherwise inside a group that is redirected. */
const CHANGES_THE_SHELL = /\b(?:exec|set)\b/;

/** A file system in memory, with the outlets. */
export function withOutlets(
  maxTotalBytes: number,
  onOutput: (stream: Stream, chunk: Buffer) => void,
): InMemoryFs {
  const files = new InMemoryFs({}, { maxTotalBytes });
  const append = files.appendFile.bind(files);
  files.appendFile = async (path, content, options) => {
    const stream = OUTLETS.get(path);
    if (!stream) return append(path, content, options);
    const encoding = typeof options === "string" ? options : options?.encoding;
    onOutput(
      stream,
      typeof content === "string" ? Buffer.from(content, encoding) : Buffer.from(content),
    );
  };
  return files;
}

/** For one command line. A script that it runs in turn, as with `bash -c`, is left as it is. */
export function intoOutlets(line: string): TransformPlugin {
  let isDue = !CHANGES_THE_SHELL.test(line);
  return {
    name: "into-outlets",
    transform({ ast }) {
      if (!isDue) return { ast };
      isDue = false;
      const earlier = ast.statements.slice(0, -1).map((statement) => {
        const wrapper = parse(REDIRECTED).statements[0]!;
        const group = wrapper.pipelines[0]?.commands[0];
        if (group?.type === "Group") group.body = [statement];
        return wrapper;
      });
      return { ast: { ...ast, statements: [...earlier, ...ast.statements.slice(-1)] } };
    },
  };
}
