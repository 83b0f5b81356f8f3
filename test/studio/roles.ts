/** A setting that runs through several layers, and a function that does not. */

export const ENFORCE = "Enforce two-factor for a role";
export const RULE = "export function mustEnrol(role) {\n  return role.twoFactorEnforced;\n}";

export const ROLES = {
  "templates/role.html": '<input type="checkbox" name="two_factor_enforced"><img src="/x.png">\n',
  "locales/en.json": '{\n  "two_factor_enforced": "Requires a second factor"\n}\n',
  "src/models/role.js": "export class Role {\n  twoFactorEnforced = false;\n}\n",
  "src/sign-in.js": `${RULE}\n`,
  "src/gate.js":
    'import { mustEnrol } from "./sign-in.js";\n\nexport const gate = (user) => mustEnrol(user);\n',
  "test/role.test.js": "expect(new Role().twoFactorEnforced).toBe(false);\n",
  "db/schema.sql": "ALTER TABLE roles ADD COLUMN two_factor_enforced boolean;\n",
};

/** Two commits for `commit`: the intent is built, and then reverted. */
export const TRIED = [
  [
    { "src/sign-in.js": `${RULE}\nexport const enforceTwoFactor = (role) => role;\n` },
    "Enforce two-factor for every role",
  ],
  [
    { "src/sign-in.js": `${RULE}\n` },
    'Revert "Enforce two-factor for every role"\n\nIt locked out <b>admins</b>.',
  ],
] as const;
