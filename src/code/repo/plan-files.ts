/** Where people and planning tools keep plans, stories and their status. Paths arrive in lower case. */

/** Every file in these folders belongs to a planning tool. */
const TOOL_FOLDERS = below(
  /\.specify/, // Spec Kit
  /openspec\/changes/,
  /\.taskmaster/,
  /[._]bmad(?:-[\w-]+)?/,
  /\.planning|\.gsd/, // GSD
  /\.agent-os|\.beads|\.backlog|\.spec-workflow|\.superpowers|\.tasker|\.sisyphus/,
  // Coding agents: `.kiro/specs`, `.cursor/plans`, `.claude/epics` and so on.
  /\.(?:kiro|claude|cursor|codex|gemini|windsurf|opencode|kilocode|roo|trae|junie|agents?|start)\/(?:plans|specs|epics|prds|tasks|todos|documents)/,
);

/** Source may have a folder of the same name, so only documents and their data count in these. */
const TOOL_DOCUMENT_FOLDERS = below(
  /openspec\/specs/,
  /agent-os\/(?:specs|product)/,
  /conductor\/(?:tracks|archive)/,
  /superpowers\/(?:specs|plans)/,
  /(?:planning|implementation|sprint)-artifacts|docs\/qa\/(?:gates|assessments)/, // BMAD
);

/** Spec Kit and its like start a feature's folder with a number, a date or a timestamp. */
const FEATURE_FOLDER = /(?:^|\/)specs\/(?:[^/]+\/)?\d{3,}[-_][^/]+\//;
/** Suites of tests keep numbered `specs/` too. */
const TEST_SUITE =
  /(?:^|\/)(?:tests?|__tests__|e2e|cypress|fixtures|testdata)\/(?:.*\/)?specs\/|[._-](?:test|spec|cy)\.(?!md$|ya?ml$|json$)\w+$/;

const STATUS_FILES = named(
  /(?:sprint|bm\w+-workflow)-status\.ya?ml/, // BMAD
  /specs\/.*\/stories\.ya?ml/,
  /tasks\/tasks\.json|task-complexity-report\.json/, // Task Master, before it had its own folder
  /conductor\/setup_state\.json/,
  /backlog\/config\.ya?ml/,
  /prd\.json/, // Ralph
  /todo|roadmap/,
);

const PROSE_FOLDERS = below(
  /\.?(?:plans?|planning|proposals?|rfcs?|roadmaps?|prds?|prps?|backlog|epics)/,
  /(?:exec|execution|implementation)[-_]plans|user[-_]stories|brainstorms|memory-bank/,
  /thoughts\/(?:[^/]+\/)?(?:research|tickets|handoffs)/,
);

const PROSE_NAMES = [
  /(?:^|[/._ -])(?:plan|proposal|roadmap|todo|prd|rfc|backlog|wishlist)(?:[._ -][^/]*)?$/,
  /^(?:plans|tasks?|todos)\.\w+$/,
  named(
    /specs\/(?:[^/]+\/)+(?:spec|requirements|design|tasks|research|data-model)\.md/,
    /specs\/\d{4}-?\d\d-?\d\d[^/]*/,
    /stories\/(?:[^/]+\/)?(?:story[-_])?\d[^/]*\.md|\d[^/]*\.story\.md/,
    /epics\.md|(?:epic|story)[-_]\d[^/]*|tech-spec[^/]*/,
    /tasks\/(?:tasks-|task[-_]\d)[^/]*/,
    /conductor\/(?:tracks|product)\.md/,
  ),
];

const DATA = /\.(?:ya?ml|jsonl?|xml)$/;

export function isPlan(path: string, isProse: boolean): boolean {
  if (TOOL_FOLDERS.test(path) || STATUS_FILES.test(path)) return true;
  const isDocument = isProse || DATA.test(path);
  if (isDocument && TOOL_DOCUMENT_FOLDERS.test(path)) return true;
  if (FEATURE_FOLDER.test(path) && !TEST_SUITE.test(path))
    return isDocument || path.includes("/contracts/");
  return isProse && (PROSE_FOLDERS.test(path) || PROSE_NAMES.some((name) => name.test(path)));
}

function below(...folders: RegExp[]): RegExp {
  return new RegExp(`(?:^|/)(?:${folders.map(({ source }) => source).join("|")})/`);
}

function named(...names: RegExp[]): RegExp {
  return new RegExp(`(?:^|/)(?:${names.map(({ source }) => source).join("|")})$`);
}
