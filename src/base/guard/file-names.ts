// What the name of a file or folder says about its contents. Names arrive in lower case.

import { wordSet } from "./words.ts";

const CREDENTIAL_FOLDERS = wordSet(
  "secrets .secrets .secret .credentials .keys private_keys private-keys", // kept by projects
  ".ssh .gnupg .password-store", // key rings
  ".aws .azure .gcloud .oci .kube .aliyun .terraform .terraform.d", // cloud logins and state
);
/** Every folder above has one of these in its name, and most paths have none. */
const MAY_HOLD_CREDENTIALS = /\.|secrets|private/;

/** Credentials in folders that also hold ordinary files. */
const CREDENTIAL_FILES_BY_FOLDER: ReadonlyMap<string, ReadonlySet<string>> = new Map([
  [".docker", wordSet("config.json")],
  [".m2", wordSet("settings.xml settings-security.xml")],
  [".gradle", wordSet("gradle.properties")],
  [".bundle", wordSet("config")],
  [".composer", wordSet("auth.json")],
  ["gh", wordSet("hosts.yml")],
]);

const CREDENTIAL_EXTENSIONS = wordSet(
  "env secret secrets credentials creds htpasswd", // prod.env, app.secret
  "pem key p8 pk8 pkcs8 ppk der pvk snk jwk gpg pgp asc", // keys
  "p12 pfx pkcs12 jks jceks bks keystore keychain keychain-db keytab kdb kdbx", // keystores
  "kubeconfig ovpn publishsettings mobileprovision", // logins
  "tfstate tfvars", // Terraform keeps secrets in both, in the clear
);

const CREDENTIAL_FILES = wordSet(
  ".npmrc .yarnrc .yarnrc.yml .pypirc .dockercfg .dockerconfigjson nuget.config", // registries
  ".boto .s3cfg .terraformrc terraform.rc .databrickscfg rclone.conf .sentryclirc", // clouds
  ".netrc _netrc .git-credentials .pgpass pgpass.conf .my.cnf .mylogin.cnf .htdigest userlist.txt", // servers
  ".vault-token .vault_pass .vault-pass .vault_pass.txt .dev.vars .flaskenv", // local secrets
  "key.properties keystore.properties signing.properties", // Android signing
);

/** `secrets.yml` holds secrets and `secrets.py` handles them: these stems count only as data. */
const SETTINGS_EXTENSIONS = wordSet("json yml yaml toml ini cfg conf properties xml txt csv enc");
const CREDENTIAL_STEM =
  /(?:^|[._-])(?:secrets?|credentials|creds|kubeconfig|service[_-]?account[_-]?key)(?:\.|$)/;
/** As the consoles of Google Cloud, Firebase and AWS name their downloads. */
const DOWNLOADED_KEY =
  /service[_-]?account.*\.json$|^client_secret.*\.json$|firebase-adminsdk.*\.json$|accesskeys\.csv$/;
const SSH_KEY = /(?:^|[._-])id_(?:rsa|dsa|ecdsa|ed25519)|^ssh_host_\w+_key$/;

/** A copy or a variant is as secret as its original: `terraform.tfstate.backup`, `prod.env.bak`. */
const COPY_EXTENSIONS = wordSet("backup bak old orig save local example sample dist template");
const TERRAFORM_VARIANT = /\.tf(?:state|vars)\./;

const DATA_EXTENSIONS = wordSet(
  "sql csv tsv psv jsonl ndjson parquet avro orc arrow feather xls xlsx ods", // tables
  "db db3 sqlite sqlite3 db-wal db-shm db-journal sqlite-wal sqlite-shm", // SQLite
  "duckdb mdb accdb dbf mdf ldf rdb aof realm", // other databases
  "dump dmp pgdump bson ldif hprof heapsnapshot pkl pickle", // dumps
  "log har pcap pcapng mbox eml", // records of traffic, with whatever it carried
);
const ROTATED_LOG = /\.log\.[\d-]+$/;

/** Nearly every name ends in one of these, and then needs no closer look. */
const ORDINARY_EXTENSIONS = wordSet(
  "ts tsx js jsx mjs cjs vue svelte html css scss md mdx rst",
  "po mo png jpg gif svg ico woff woff2 ttf",
  "py pyi rb php go rs java kt scala cs swift dart ex exs c h cc cpp hpp sh tf",
);

export type FileKind = "credentials" | "data" | "ordinary";

export function credentialFoldersIn(folderPath: string): string[] {
  if (!MAY_HOLD_CREDENTIALS.test(folderPath)) return [];
  return folderPath
    .split("/")
    .filter((name) => CREDENTIAL_FOLDERS.has(name) || name.startsWith(".env"));
}

/** `parent` is the name of the folder that holds the file. */
export function kindOfFile(name: string, parent: string): FileKind {
  if (name.startsWith(".env")) return "credentials";
  const dot = name.lastIndexOf(".");
  const extension = dot === -1 ? "" : name.slice(dot + 1);
  if (ORDINARY_EXTENSIONS.has(extension)) return "ordinary";

  if (namesCredentials(name, extension) || CREDENTIAL_FILES_BY_FOLDER.get(parent)?.has(name)) {
    return "credentials";
  }
  if (DATA_EXTENSIONS.has(extension) || ROTATED_LOG.test(name)) return "data";
  return COPY_EXTENSIONS.has(extension) ? kindOfFile(name.slice(0, dot), parent) : "ordinary";
}

function namesCredentials(name: string, extension: string): boolean {
  if (CREDENTIAL_EXTENSIONS.has(extension) || CREDENTIAL_FILES.has(name)) return true;
  if (TERRAFORM_VARIANT.test(name) || SSH_KEY.test(name)) return true;
  const couldBeSettings = extension === "" || SETTINGS_EXTENSIONS.has(extension);
  return couldBeSettings && (CREDENTIAL_STEM.test(name) || DOWNLOADED_KEY.test(name));
}
