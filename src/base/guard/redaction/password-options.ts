// The options by which command-line tools take a secret, where the option's name does not say so.
// `--password`, `--api-key` and their like need no entry: they are found by name, for any tool.

export interface PasswordOption {
  /** Every list here is separated by spaces. */
  tools: string;
  /** One of these words must come first, as `login` does in `docker login -p`. */
  subcommands?: string;
  /** The words that lead to the secret. A short one may be joined to it, or end a cluster. */
  flags: string;
  /** Which word after the flag is the secret, if not the next. With `joined`, none is. */
  place?: number | "joined" | "last";
  /** What the argument must start with. That part stays, such as `user:`. */
  keep?: RegExp;
}

const USER = /^[^:]*:(?!\/\/)/;
const NAME = /^[\w.-]+=(?!@)/;

export const PASSWORD_OPTIONS: readonly PasswordOption[] = [
  // HTTP and file transfer
  { tools: "curl", flags: "-u -U -E --user --proxy-user --cert", keep: USER },
  { tools: "curl", flags: "--oauth2-bearer" },
  { tools: "http https xh", flags: "-a --auth", keep: USER },
  { tools: "ab", flags: "-A -P", keep: USER },
  { tools: "etcdctl", flags: "--user", keep: USER },
  { tools: "lftp", flags: "-u", keep: /^[^,]*,/ },
  { tools: "smbclient rpcclient", flags: "-U --user", keep: /^[^%]*%/ },
  { tools: "sshpass ncftpput ncftpget", flags: "-p" },
  { tools: "plink pscp psftp", flags: "-pw" },

  // Databases, queues and directories
  {
    tools:
      "mysql mysqldump mysqladmin mysqlimport mysqlcheck mysqlpump mysqlsh mariadb mariadb-dump mariadb-admin",
    flags: "-p",
    place: "joined",
  },
  { tools: "mysqladmin mariadb-admin", flags: "password" },
  {
    tools:
      "mongo mongosh mongodump mongorestore mongoexport mongoimport mongostat cqlsh cypher-shell couchbase-cli beeline rabbitmqadmin mydumper",
    flags: "-p",
  },
  { tools: "redis-cli valkey-cli keydb-cli redis-benchmark", flags: "-a AUTH auth" },
  { tools: "sqlcmd bcp osql isql tsql mosquitto_pub mosquitto_sub ipmitool", flags: "-P" },
  { tools: "sqlplus expdp impdp rman", flags: "", keep: /^\w+\// },
  { tools: "influx", flags: "-t -p" },
  { tools: "rabbitmqctl", flags: "add_user change_password authenticate_user", place: 2 },
  { tools: "neo4j-admin", flags: "set-initial-password" },
  { tools: "ldapsearch ldapadd ldapmodify ldapdelete ldapwhoami ldappasswd", flags: "-w" },
  { tools: "ldappasswd slappasswd", flags: "-s" },
  { tools: "snmpwalk snmpget snmpset snmpbulkwalk", flags: "-c -A -X" },

  // Registries, clouds and CI
  {
    tools: "docker podman buildah nerdctl skopeo crane oras helm cosign az oc cf argocd fly",
    subcommands: "login auth",
    flags: "-p",
  },
  { tools: "skopeo podman buildah", flags: "--creds --src-creds --dest-creds", keep: USER },
  { tools: "twine poetry", subcommands: "upload publish", flags: "-p" },
  { tools: "nuget choco", subcommands: "push", flags: "-k" },
  { tools: "nuget", subcommands: "add update", flags: "-p" },
  { tools: "nuget", flags: "setapikey setApiKey" },
  { tools: "gem", subcommands: "push", flags: "-k --key" },
  { tools: "cargo vault bao", flags: "login" },
  { tools: "vault bao", flags: "unseal" },
  { tools: "vault bao", subcommands: "put patch", flags: "", keep: NAME },
  { tools: "fly flyctl supabase", subcommands: "secrets", flags: "", keep: NAME },
  { tools: "kubectl oc", subcommands: "secret", flags: "--from-literal", keep: NAME },
  { tools: "gh glab", subcommands: "secret variable", flags: "-b --body -v --value" },
  { tools: "aws az", subcommands: "put-parameter secret", flags: "--value" },
  { tools: "az", subcommands: "server flexible-server mi", flags: "-p" },
  { tools: "az", subcommands: "storage", flags: "-k --key" },
  { tools: "user-secrets", flags: "set", place: 2 },
  { tools: "pulumi", subcommands: "set", flags: "--secret", place: "last" },
  { tools: "mc", subcommands: "alias host", flags: "set add", place: 4 },
  { tools: "codecov vercel doctl", flags: "-t" },
  { tools: "snyk ngrok", flags: "auth authtoken add-authtoken" },
  { tools: "jenkins-cli.jar", flags: "-auth", keep: USER },

  // Keys, archives and accounts
  { tools: "openssl", flags: "-k -K -hmac" },
  { tools: "openssl", flags: "", keep: /^pass:/ },
  { tools: "openssl", flags: "passwd", place: "last" },
  { tools: "ssh-keygen", flags: "-N -P" },
  { tools: "security", subcommands: "create-keychain unlock-keychain", flags: "-p" },
  { tools: "security", subcommands: "import", flags: "-P" },
  { tools: "security", subcommands: "add-generic-password add-internet-password", flags: "-w" },
  { tools: "security", subcommands: "set-key-partition-list", flags: "-k" },
  { tools: "signtool", flags: "/p -p" },
  { tools: "altool certutil useradd usermod", flags: "-p" },
  { tools: "zip unzip", flags: "-P" },
  { tools: "7z 7za rar unrar", flags: "-p", place: "joined" },
  {
    tools: "htpasswd mosquitto_passwd",
    flags: "-b -bc -cb -bn -nb -Bb -bB -Bbn -nbB -Bbc -bBc -cbB -nbm",
    place: "last",
  },
];
