import { FileLink } from "../code/file-link.tsx";
import { Badge, Opinion } from "../ui/badge.tsx";
import { Disclosure } from "../ui/layout.tsx";
import { counted, formatNumber } from "../ui/phrases.ts";
import { Prose } from "../ui/prose.tsx";
import { Facts, FileLinks, Pairs } from "./facts.tsx";
import type { Report } from "./report.ts";

export function LoadBearing({ scan, review, urlOf }: Report) {
  const facts = scan.graph?.load_bearing.map(
    ({ path, fan_in, fan_in_through_index, fan_out, reached, consumers }) => {
      const { role, contract } = review?.load_bearing?.find((file) => file.path === path) ?? {};
      const through = fan_in_through_index
        ? `, and by up to ${formatNumber(fan_in_through_index)} more through an index`
        : "";
      return {
        head: <FileLink path={path} url={urlOf(path)} />,
        mark: !reached && <Badge>No entry point reaches it</Badge>,
        detail: (
          <>
            <div className="text-xs">
              <Disclosure
                summary={`Imported by ${counted(fan_in, "file")}${through}. Imports ${formatNumber(fan_out)}.`}
              >
                <FileLinks paths={consumers.items} urlOf={urlOf} />
                {consumers.cut > 0 && (
                  <p className="text-faint">and {formatNumber(consumers.cut)} more</p>
                )}
              </Disclosure>
            </div>
            {(role ?? contract) && (
              <div className="mt-2 space-y-1 border-l-2 border-opinion/40 pl-3">
                <p className="flex flex-wrap gap-x-2">
                  <Opinion />{" "}
                  <span>
                    <Prose>{role ?? ""}</Prose>
                  </span>
                </p>
                <Pairs
                  pairs={[
                    ["Takes", contract?.takes],
                    ["Gives", contract?.gives],
                    ["Keeps true", contract?.keeps_true],
                    ["Affects", contract?.affects],
                  ]}
                />
              </div>
            )}
          </>
        ),
      };
    },
  );
  return (
    <Facts
      title="Load-bearing files"
      by="measured"
      urlOf={urlOf}
      description="The files that most others import. A change to one of these reaches furthest."
      none="No file is imported by enough others to count as load-bearing."
      facts={facts}
    />
  );
}
